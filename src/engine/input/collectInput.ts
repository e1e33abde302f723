import type { Object3D } from 'three'
import { COMPONENT_ID, nameLayers } from '../../core/description/names'
import type { LayerDescription, PlantDescription } from '../../core/description/types'
import { singleUse } from '../Feature'
import type { MarkedEntry } from './Entries'
import { BASE_LAYER, mergeLayers } from './mergeLayers'
import type { OwnProps, TerrainInput } from './TerrainInput'

/** The final name of each plant and layer component, by its marker. Defaults are filled in. */
export interface EntryNames {
  plants: ReadonlyMap<Object3D, string>
  layers: ReadonlyMap<Object3D, string>
}

interface ChildLayer {
  layer: LayerDescription & { plants: PlantDescription[] }
  plantMarkers: Object3D[]
}

/** The layers that each component such as `<Biome>` stands for. The plants inside it belong to the first of them. */
type ExpandedLayers = Map<Object3D, readonly LayerDescription[]>

/** Puts each plant in the layer around it. The first layer, which has no marker, takes those that are in none. */
function groupByLayer(entries: readonly MarkedEntry[], expanded: ExpandedLayers): Map<Object3D | null, ChildLayer> {
  // The base layer has no name until the others have theirs, so that a user's layer can be called "base" too.
  const layers = new Map<Object3D | null, ChildLayer>([[null, { layer: { name: '', plants: [] }, plantMarkers: [] }]])
  for (const { role, props, marker } of entries) {
    const origin = { [COMPONENT_ID]: marker.id }
    if (role === 'layer') layers.set(marker, { layer: { ...props, ...origin, plants: [] }, plantMarkers: [] })
    if (role === 'layers')
      layers.set(marker, { layer: { name: expanded.get(marker)![0].name, plants: [] }, plantMarkers: [] })
    if (role !== 'plant') continue
    let owner = marker.parent
    while (!layers.has(owner)) owner = owner!.parent
    layers.get(owner)!.layer.plants.push({ ...props, ...origin })
    layers.get(owner)!.plantMarkers.push(marker)
  }
  return layers
}

/** Merges a terrain's children, given in JSX order, over its own props. */
export function collectInput(own: OwnProps, entries: readonly MarkedEntry[]): [TerrainInput, EntryNames] {
  const expanded: ExpandedLayers = new Map()
  for (const entry of entries)
    if (entry.role === 'layers') expanded.set(entry.marker, entry.expand(entry.props, expanded.size))
  const children = [...groupByLayer(entries, expanded)]
  const named = nameLayers(children.map(([, { layer }]) => layer))
  named[0].name = named.some(({ name }) => name === BASE_LAYER) ? `${BASE_LAYER} plants` : BASE_LAYER

  const names = { plants: new Map<Object3D, string>(), layers: new Map<Object3D, string>() }
  children.forEach(([marker, { plantMarkers }], index) => {
    if (marker) names.layers.set(marker, named[index].name)
    plantMarkers.forEach((plant, at) => names.plants.set(plant, named[index].plants[at].name))
  })

  const winds = entries.filter((entry) => entry.role === 'wind')
  const given = own.description.layers ?? []
  const data =
    expanded.size > 0
      ? mergeLayers([...expanded.values()].flat(), [{ name: BASE_LAYER, plants: [] }, ...nameLayers(given)])
      : given
  const description = { ...own.description, layers: mergeLayers(data, named) }
  return [{ ...own, description, wind: singleUse(winds, '<Wind>') ?? {} }, names]
}
