import type { Feature } from '../../engine/Feature'
import { FoliageRenderer } from './FoliageRenderer'
import { foliageMaterials } from './glsl/plantMaterials'

export const foliageFeature: Feature = {
  name: 'foliage',
  stage: 'plants',
  createRenderer: (context) => new FoliageRenderer(context, foliageMaterials(context)),
}
