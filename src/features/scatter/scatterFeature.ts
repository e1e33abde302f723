import { provideCode } from '../../core/optionalCode'
import type { Feature } from '../../engine/Feature'
import { PlantLayers } from '../../engine/plants/PlantLayers'
import { buildList } from '../../streaming/jobs/buildList'
import { PlantTree } from '../../streaming/PlantTree'

/** Streams plain lists of plants into the tile store. `<Scatter>` renders them from there. */
export const scatterFeature: Feature = {
  name: 'scatter',
  stage: 'plants',
  createRenderer(context) {
    provideCode({ list: buildList })
    return new PlantLayers('scatter', context, (world, name) => ({ tree: new PlantTree(world, name, 'list') }))
  },
}
