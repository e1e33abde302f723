import type { Feature } from '../../engine/Feature'
import { GroundShaders } from './glsl/GroundShaders'
import { GroundRenderer } from './GroundRenderer'

export const groundFeature: Feature = {
  name: 'ground',
  stage: 'ground',
  createRenderer: (context) => new GroundRenderer(context, new GroundShaders(context)),
}
