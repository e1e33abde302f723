import type { LayerDescription, PlantDescription } from './types'

export type Named<T> = T & { name: string }
export type NamedLayer = Named<Omit<LayerDescription, 'plants'>> & { plants: Named<PlantDescription>[] }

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
  return (stem: string) => claimName(taken, stem)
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
    name: layer.name ?? layerName('layer'),
    plants: (layer.plants ?? []).map((plant) => ({ ...plant, name: plant.name ?? plantName(defaultName(plant)) })),
  }))
}
