import { provideCode } from '../../core/optionalCode'
import type { Feature } from '../../engine/Feature'
import { buildInstances } from '../../streaming/jobs/buildInstances'
import { FoliageRenderer } from './FoliageRenderer'
import { foliageMaterials } from './glsl/plantMaterials'

export const foliageFeature: Feature = {
  name: 'foliage',
  stage: 'plants',
  createRenderer(context) {
    provideCode({ instances: buildInstances })
    return new FoliageRenderer(context, foliageMaterials(context))
  },
}
