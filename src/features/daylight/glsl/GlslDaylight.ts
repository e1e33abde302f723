import {
  DepthTexture,
  DoubleSide,
  GreaterEqualCompare,
  LessEqualCompare,
  LinearFilter,
  PCFShadowMap,
  RedFormat,
  ShaderMaterial,
  UnsignedShortType,
  WebGLRenderTarget,
  type WebGLRenderer,
} from 'three'
import { asWebGLRenderer } from '../../../backends/webgl/asWebGLRenderer'
import type { DaylightBackend, DaylightRig } from '../DaylightRig'
import { ShadowSwitch } from '../ShadowSwitch'
import { SkyMesh } from '../SkyMesh'
import daylightGlsl from './daylight.glsl?raw'
import { extendRenderer } from './extendRenderer'
import fragmentGlsl from './sky.frag.glsl?raw'
import vertexShader from './sky.vert.glsl?raw'

/** Three's own shadow map has four unused bytes of colour and four of depth in each texel. This one has three in all. */
function createShadowMap({ state }: WebGLRenderer, size: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(size, size, UnsignedShortType)
  depthTexture.compareFunction = state.buffers.depth.getReversed() ? GreaterEqualCompare : LessEqualCompare
  depthTexture.minFilter = depthTexture.magFilter = LinearFilter
  return new WebGLRenderTarget(size, size, { format: RedFormat, depthTexture })
}

/** Draws a daylight with three's `WebGLRenderer`. */
export class GlslDaylight implements DaylightBackend {
  readonly sky = new SkyMesh(
    new ShaderMaterial({
      name: 'Sward sky',
      vertexShader,
      fragmentShader: `${daylightGlsl}\n${fragmentGlsl}`,
      side: DoubleSide,
      depthWrite: false,
    }),
  )
  private readonly renderer: WebGLRenderer
  private readonly release: () => void
  private readonly shadows = new ShadowSwitch()

  constructor(
    renderer: object,
    private readonly rig: DaylightRig,
  ) {
    this.renderer = asWebGLRenderer(renderer)
    // Three puts this flag's value into the key of each program, so those with daylight never mix with the others.
    Object.assign(rig.fog, { isFogExp2: 'daylight' })
    this.release = extendRenderer(this.renderer, rig.scene, rig)
  }

  setShadows(isOn: boolean): void {
    const { shadowMap } = this.renderer
    const { shadow } = this.rig.sun
    if (shadow.map && (!isOn || shadow.map.width !== shadow.mapSize.x)) {
      shadow.map.depthTexture?.dispose()
      shadow.map.dispose()
      shadow.map = null
    }
    this.shadows.set(shadowMap, isOn)
    if (isOn && shadowMap.type === PCFShadowMap) shadow.map ??= createShadowMap(this.renderer, shadow.mapSize.x)
  }

  dispose(): void {
    this.setShadows(false)
    this.release()
    this.sky.geometry.dispose()
    this.sky.material.dispose()
  }
}
