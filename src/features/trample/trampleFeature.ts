import type { Feature } from '../../engine/Feature'
import { createStampMaterial, enableTrampleShaders } from './glsl/trampleShaders'
import { TrailMap } from './TrailMap'
import type { TrampleProps } from './TrampleProps'

export const trampleFeature: Feature<Required<TrampleProps>> = {
  name: 'trample',
  stage: 'environment',
  createRenderer(context) {
    enableTrampleShaders(context)
    return new TrailMap(context, createStampMaterial(context))
  },
}
