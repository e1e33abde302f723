import type { Feature } from '../../engine/Feature'
import { PlantLayers } from '../../engine/plants/PlantLayers'
import { PlantTree } from '../../streaming/PlantTree'

/** Streams plain lists of plants into the tile store. `<Scatter>` renders them from there. */
export const scatterFeature: Feature = {
  name: 'scatter',
  stage: 'plants',
  createRenderer: (context) =>
    new PlantLayers('scatter', context, (world, name) => ({ tree: new PlantTree(world, name, 'list') })),
}
