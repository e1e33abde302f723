import type { LayerDescription, PlantDescription } from './types'

export type Named<T> = T & { name: string }
export type NamedLayer = Named<Omit<LayerDescription, 'plants'>> & { plants: Named<PlantDescription>[] }

// These two keys are symbols, so that validation and JSON ignore them on a plant or a layer.
/** Holds the name that Sward gave by default. A renamed copy no longer matches it, so its name counts as chosen. */
export const DEFAULT_NAME = Symbol('default name')
/** Holds the id of the component that registered the plant or layer. */
export const COMPONENT_ID = Symbol('component id')

export function hasDefaultName(part: { name?: string; [DEFAULT_NAME]?: string }): boolean {
  return part[DEFAULT_NAME] === part.name
}

/** Returns a free name and adds it to `taken`: the stem itself, or else the stem with a number from 2 up. */
export function claimName(taken: Set<string>, stem: string): string {
  let name = stem
  for (let number = 2; taken.has(name); number++) name = `${stem}${number}`
  taken.add(name)
  return name
}

/** Returns the names that the user chose, and throws if two are equal. `what` is the items' kind, in the plural. */
export function chosenNames(what: string, items: readonly { name?: string }[]): Set<string> {
  const taken = new Set<string>()
  for (const { name } of items) {
    if (name === undefined) continue
    if (taken.has(name)) throw new Error(`Sward: two ${what} have the name "${name}". Give each its own name.`)
    taken.add(name)
  }
  return taken
}

/** Returns a function that names each item. Default names avoid all the names that the user chose. */
function createNamer(what: string, items: readonly { name?: string }[]) {
  const taken = chosenNames(what, items)
  return (name: string | undefined, stem: string) => {
    if (name !== undefined) return { name }
    name = claimName(taken, stem)
    return { name, [DEFAULT_NAME]: name }
  }
}

function defaultName(plant: PlantDescription): string {
  return ('type' in plant && plant.type) || (plant.kind ?? 'foliage')
}

export function nameLayers(layers: readonly LayerDescription[]): NamedLayer[] {
  const layerName = createNamer('layers', layers)
  const plantName = createNamer(
    'plants',
    layers.flatMap((layer) => layer.plants ?? []),
  )
  return layers.map((layer) => ({
    ...layer,
    ...layerName(layer.name, 'layer'),
    plants: (layer.plants ?? []).map((plant) => ({ ...plant, ...plantName(plant.name, defaultName(plant)) })),
  }))
}
