import {
  DepthTexture,
  GreaterEqualCompare,
  LessEqualCompare,
  LinearFilter,
  PCFShadowMap,
  PCFSoftShadowMap,
  RedFormat,
  UnsignedShortType,
  WebGLRenderTarget,
  type ShadowMapType,
  type WebGLRenderer,
} from 'three'
import { asWebGLRenderer } from '../../../backends/webgl/asWebGLRenderer'
import type { DaylightBackend, DaylightRig } from '../DaylightRig'
import { extendRenderer } from './extendRenderer'
import { SkyMesh } from './SkyMesh'

/** Three's own shadow map has four unused bytes of colour and four of depth in each texel. This one has three in all. */
function createShadowMap({ state }: WebGLRenderer, size: number): WebGLRenderTarget {
  const depthTexture = new DepthTexture(size, size, UnsignedShortType)
  depthTexture.compareFunction = state.buffers.depth.getReversed() ? GreaterEqualCompare : LessEqualCompare
  depthTexture.minFilter = depthTexture.magFilter = LinearFilter
  return new WebGLRenderTarget(size, size, { format: RedFormat, depthTexture })
}

/** Draws a daylight with three's `WebGLRenderer`. */
export class GlslDaylight implements DaylightBackend {
  readonly sky = new SkyMesh()
  private readonly renderer: WebGLRenderer
  private readonly release: () => void
  /** The renderer's own settings, while they are overridden. */
  private before: { enabled: boolean; type: ShadowMapType } | undefined

  constructor(
    renderer: object,
    private readonly rig: DaylightRig,
  ) {
    this.renderer = asWebGLRenderer(renderer)
    // Three puts this flag's value into the key of each program, so those with daylight never mix with the others.
    Object.assign(rig.fog, { isFogExp2: 'daylight' })
    this.release = extendRenderer(this.renderer, rig.scene, rig)
  }

  /** It is called in each frame, since some releases of fiber reset the shadow maps whenever the Canvas renders. */
  setShadows(isOn: boolean): void {
    const { shadowMap } = this.renderer
    const { shadow } = this.rig.sun
    if (shadow.map && (!isOn || shadow.map.width !== shadow.mapSize.x)) {
      shadow.map.depthTexture?.dispose()
      shadow.map.dispose()
      shadow.map = null
    }
    if (isOn) {
      if (!shadowMap.enabled) this.before = { enabled: false, type: shadowMap.type }
      shadowMap.enabled = true
      // This is fiber's default. Three draws it hard-edged in r182, and warns of it from r183.
      if (shadowMap.type === PCFSoftShadowMap) shadowMap.type = PCFShadowMap
      if (shadowMap.type === PCFShadowMap) shadow.map ??= createShadowMap(this.renderer, shadow.mapSize.x)
    } else {
      if (this.before) Object.assign(shadowMap, this.before)
      this.before = undefined
    }
  }

  dispose(): void {
    this.setShadows(false)
    this.release()
    this.sky.geometry.dispose()
    this.sky.material.dispose()
  }
}
