import { Uniform, Vector4 } from 'three'
import type { Environment } from '../../../engine/environment/Environment'
import type { CameraView } from '../../../engine/view/CameraView'
import type { Planes } from '../../../streaming/Viewpoint'
import environmentGlsl from '../../glsl/chunks/environment.glsl?raw'
import type { ComputeQueue } from './ComputeQueue'
import cullingGlsl from './culling.glsl?raw'
import indirectDrawsGlsl from './indirectDraws.glsl?raw'

/** A kernel that culls starts with this GLSL. */
export const CULLING_GLSL = [environmentGlsl, cullingGlsl, indirectDrawsGlsl].join('\n')

/** The uniforms of `CULLING_GLSL` for one camera. Each kernel needs its own, since those of several run together. */
export class CullingUniforms {
  readonly uniforms

  constructor(
    private readonly environment: Environment,
    private readonly queue: ComputeQueue,
  ) {
    this.uniforms = {
      ...environment.uniforms,
      viewerLod: new Uniform(new Vector4()),
      eyePosition: new Uniform(new Vector4()),
      eyeLod: new Uniform(0),
      frustumPlanes: new Uniform(new Float32Array(24)),
      horizonEye: new Uniform(new Vector4(0, 0, 0, 0)),
    }
  }

  /** The view decides the detail. With `usesHorizon`, the kernel must have `queue.horizon` as `horizonSlopes`. */
  set(view: CameraView, planes: Planes, usesHorizon: boolean): void {
    const { environment, uniforms } = this
    const { anchor, horizon } = environment
    environment.setView(view, uniforms)
    const own = uniforms.frustumPlanes.value
    own.set(planes)
    for (let at = 0; at < 24; at += 4) own[at + 3] = planes[at + 3] + planes[at] * anchor.x + planes[at + 2] * anchor.z
    const eye = uniforms.horizonEye.value
    eye.w = 0
    if (!usesHorizon || !horizon) return
    eye.x = horizon.eye.x - anchor.x
    eye.y = horizon.eye.y
    eye.z = horizon.eye.z - anchor.z
    eye.w = 1
    this.queue.useHorizon(horizon.slopes)
  }
}
