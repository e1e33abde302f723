import type { Feature } from '../../engine/Feature'
import { GrassShaders } from './glsl/GrassShaders'
import { GrassRenderer } from './GrassRenderer'

export const grassFeature: Feature = {
  name: 'grass',
  stage: 'plants',
  createRenderer: (context) => new GrassRenderer(context, new GrassShaders(context)),
}
