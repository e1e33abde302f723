import { DEFAULT_NAME, nameLayers, type NamedLayer } from '../../core/description/names'
import type { LayerDescription, PlantDescription } from '../../core/description/types'

/** The layer of the plants that are outside every `<TerrainLayer>`. It lies below all others. */
export const BASE_LAYER = 'base'

function mergePlant<P extends PlantDescription>(entry: PlantDescription, child: P): P {
  if ((entry.kind ?? 'foliage') !== (child.kind ?? 'foliage')) return child
  const bringsModel = 'type' in child || 'src' in child || 'model' in child || 'shape' in child
  return {
    ...entry,
    ...(bringsModel && { type: undefined, src: undefined, model: undefined, shape: undefined }),
    // Weights for the variants of one type do not suit another model.
    ...(bringsModel && 'type' in entry && entry.type !== (child as typeof entry).type && { variants: undefined }),
    [DEFAULT_NAME]: undefined,
    ...child,
  }
}

/**
 * Merges the layers of JSX children over those of the `layers` prop. The first of the children's layers is the base
 * layer. A child's props override those of the entry with the same name. A plant that is outside every `<TerrainLayer>`
 * stays in the layer that its entry has.
 */
export function mergeLayers(json: readonly LayerDescription[], [base, ...children]: NamedLayer[]): NamedLayer[] {
  // A nameless entry gets a name that no child has, so that it does not merge with a nameless child.
  const taken = children.filter((child) => !json.some(({ name }) => name === child.name)).map(({ name }) => ({ name }))
  const layers = nameLayers([...json, ...taken]).slice(0, json.length)
  const findEntry = (name: string) => {
    const { plants } = layers.find((layer) => layer.plants.some((plant) => plant.name === name)) ?? {}
    return plants && { plants, index: plants.findIndex((plant) => plant.name === name) }
  }

  const unlayered = base.plants.filter((child) => {
    const entry = findEntry(child.name)
    if (entry) entry.plants[entry.index] = mergePlant(entry.plants[entry.index], child)
    return !entry
  })
  const addLayer = ({ plants, ...props }: NamedLayer, isBase: boolean) => {
    const merged = plants.map((child) => {
      const entry = findEntry(child.name)
      return entry ? mergePlant(entry.plants.splice(entry.index, 1)[0], child) : child
    })
    const layer = layers.find(({ name }) => name === props.name)
    if (layer) Object.assign(layer, props).plants.push(...merged)
    else layers.splice(isBase ? 0 : layers.length, 0, { ...props, plants: merged })
  }
  if (unlayered.length > 0) addLayer({ ...base, plants: unlayered }, true)
  for (const child of children) addLayer(child, false)
  return layers
}
