import { Vector2, type Light, type PerspectiveCamera } from 'three'
import { renderUniform } from '../../../backends/webgpu/renderUniform'
import { deferred, tsl, type TslNode } from '../../../backends/webgpu/tsl'
import type { Cascades } from '../Cascades'

/** Returns the view depth at which a cascade ends, and the metres over which it blends into the next, as `CSM` has them. */
function endOf(csm: Cascades, index: number): TslNode {
  return renderUniform(new Vector2(), (end) => {
    const { near, far } = csm.camera as PerspectiveCamera
    const range = Math.min(far, csm.maxFar) - near
    const share = csm.breaks[index]
    end.set(share * range, csm.fade ? 0.25 * share * share * range : 1e-3)
  })
}

/** Returns a shadow that reads the map of one of a `CSM`'s lights, by the distance from the camera. */
export function cascadeShadowNode(csm: Cascades, lights: readonly Light[]) {
  const shadows = lights.map((light) => tsl.shadow(light))
  const ends = lights.map((_, index) => endOf(csm, index))
  const node = deferred(() => {
    const depth = tsl.negate(tsl.positionView.z)
    const passed = [tsl.float(1), ...ends.map(({ x, y }) => tsl.saturate(depth.sub(x).div(y).add(0.5)).toConst())]
    const lit = tsl.float(1).toVar()
    shadows.forEach((shadow, index) => {
      const weight = passed[index].sub(passed[index + 1]).toConst()
      tsl.If(tsl.greaterThan(weight, 0), () => void lit.addAssign(shadow.sub(1).mul(weight)))
    })
    return lit
  })
  // Like a `CSMShadowNode`, it names its lights.
  return Object.assign(node, { lights, dispose: () => shadows.forEach((shadow) => shadow.dispose()) })
}
