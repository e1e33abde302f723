import type { LayerDescription, PlantDescription } from './types'

export type Named<T> = T & { name: string }
export type NamedLayer = Named<Omit<LayerDescription, 'plants'>> & { plants: Named<PlantDescription>[] }

// These two ride on a plant or a layer as symbols, which validation and JSON do not see.
/** The name that it was given by default. A copy under another name does not count as having one. */
export const DEFAULT_NAME = Symbol('default name')
/** A number for the component that it came from. */
export const COMPONENT_ID = Symbol('component id')

export function hasDefaultName(part: { name?: string; [DEFAULT_NAME]?: string }): boolean {
  return part[DEFAULT_NAME] === part.name
}

/** Adds the stem to `taken` and returns it, numbered from 2 if it is there already. */
export function claimName(taken: Set<string>, stem: string): string {
  let name = stem
  for (let number = 2; taken.has(name); number++) name = `${stem}${number}`
  taken.add(name)
  return name
}

/** Hands out the default names around those that the user chose. */
function namer(what: string, items: readonly { name?: string }[]) {
  const taken = new Set<string>()
  for (const { name } of items) {
    if (name === undefined) continue
    if (taken.has(name)) throw new Error(`Sward: two ${what} have the name "${name}". Give each its own name.`)
    taken.add(name)
  }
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
  const layerName = namer('layers', layers)
  const plantName = namer(
    'plants',
    layers.flatMap((layer) => layer.plants ?? []),
  )
  return layers.map((layer) => ({
    ...layer,
    ...layerName(layer.name, 'layer'),
    plants: (layer.plants ?? []).map((plant) => ({ ...plant, ...plantName(plant.name, defaultName(plant)) })),
  }))
}
