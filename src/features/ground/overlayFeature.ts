import { provideCode } from '../../core/optionalCode'
import type { Feature } from '../../engine/Feature'
import { buildSurfaceTile } from '../../streaming/surface/buildSurfaceTile'
import { OverlayShaders } from './glsl/OverlayShaders'
import { OverlayRenderer } from './overlay/OverlayRenderer'

export const overlayFeature: Feature = {
  name: 'overlay',
  stage: 'ground',
  createRenderer(context) {
    provideCode({ surface: buildSurfaceTile })
    return new OverlayRenderer(context, new OverlayShaders(context))
  },
}
