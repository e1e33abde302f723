import { provideCode } from '../../core/optionalCode'
import type { Feature } from '../../engine/Feature'
import { buildBlades } from '../../streaming/jobs/buildBlades'
import { GrassShaders } from './glsl/GrassShaders'
import { GrassRenderer } from './GrassRenderer'

export const grassFeature: Feature = {
  name: 'grass',
  stage: 'plants',
  createRenderer(context) {
    provideCode({ blades: buildBlades })
    return new GrassRenderer(context, new GrassShaders(context))
  },
}
