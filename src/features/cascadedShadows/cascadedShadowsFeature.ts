import type { Feature } from '../../engine/Feature'
import type { CascadedShadowsProps } from './Cascades'
import { CascadeUniforms } from './glsl/CascadeUniforms'

export const cascadedShadowsFeature: Feature<CascadedShadowsProps> = {
  name: 'cascadedShadows',
  stage: 'environment',
  createRenderer: (context) => new CascadeUniforms(context),
}
