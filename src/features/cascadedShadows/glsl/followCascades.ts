import { Vector2, type Camera } from 'three'
import type { RenderContext } from '../../../engine/RenderContext'

/** What Sward reads of an instance of three's `CSM` addon. */
export interface Cascades {
  camera: Camera
  breaks: readonly number[]
  maxFar: number
  fade: boolean
}

/** Gives every material what `CSM.setupMaterial` would. That keeps each material for good, and ours come and go. */
export function followCascades(csm: Cascades | undefined, field: RenderContext): void {
  field.define('USE_CSM', csm !== undefined)
  field.define('CSM_CASCADES', csm?.breaks.length ?? false)
  field.define('CSM_FADE', csm?.fade ?? false)
  if (!csm) return
  const { near, far } = csm.camera as Camera & { near: number; far: number }
  const { CSM_cascades, cameraNear, shadowFar } = field.uniforms
  cameraNear.value = near
  shadowFar.value = Math.min(far, csm.maxFar)
  for (let at = 0; at < csm.breaks.length; at++)
    (CSM_cascades.value[at] ??= new Vector2()).set(at > 0 ? csm.breaks[at - 1] : 0, csm.breaks[at])
}
