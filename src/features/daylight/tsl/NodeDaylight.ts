import { Box3, Float32BufferAttribute } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import { asWebGPURenderer } from '../../../backends/webgpu/asWebGPURenderer'
import { sceneDaylights } from '../../../backends/webgpu/sceneDaylight'
import { setLightNode } from '../../../backends/webgpu/SunNode'
import { memoize } from '../../../core/memoize'
import type { DaylightBackend, DaylightRig } from '../DaylightRig'
import { ShadowSwitch } from '../ShadowSwitch'
import { SkyMesh } from '../SkyMesh'
import { DaylightUniforms } from './DaylightUniforms'
import { createHazeNode } from './hazeNode'
import { DaylightSunNode, SkyLightNode } from './lightNodes'
import { SkyNodeMaterial } from './SkyNodeMaterial'

/** Three keeps its builds for as long as the lights stay the same, so a rig that is mounted again keeps its nodes. */
const nodesOf = memoize((rig: DaylightRig) => ({ uniforms: new DaylightUniforms(rig), haze: createHazeNode() }))

/** Draws a daylight with three's `WebGPURenderer`. */
export class NodeDaylight implements DaylightBackend {
  readonly sky = new SkyMesh(new SkyNodeMaterial())
  private readonly renderer: WebGPURenderer
  private readonly shadows = new ShadowSwitch()

  constructor(
    renderer: object,
    private readonly rig: DaylightRig,
  ) {
    this.renderer = asWebGPURenderer(renderer)
    // A node material needs positions. They must add nothing to the scene's bounds.
    this.sky.geometry.setAttribute('position', new Float32BufferAttribute(9, 3)).boundingBox = new Box3()
    setLightNode(rig.sun, DaylightSunNode)
    setLightNode(rig.skyLight, SkyLightNode)
    sceneDaylights.set(rig.scene, nodesOf(rig).uniforms)
  }

  setShadows(isOn: boolean): void {
    this.shadows.set(this.renderer.shadowMap, isOn)
  }

  update(): void {
    const { rig } = this
    nodesOf(rig).uniforms.update(this.renderer)
    this.setHaze(rig.scene.fog === rig.fog)
  }

  dispose(): void {
    const { rig, sky } = this
    this.setShadows(false)
    this.setHaze(false)
    sceneDaylights.delete(rig.scene)
    for (const part of [nodesOf(rig).uniforms, sky.geometry, sky.material]) part.dispose()
  }

  /** A fog or a fog node of the scene's own takes the place of the haze. */
  private setHaze(isOn: boolean): void {
    const { scene } = this.rig
    const { haze } = nodesOf(this.rig)
    if (isOn) scene.fogNode ??= haze
    else if (scene.fogNode === haze) scene.fogNode = null
  }
}
