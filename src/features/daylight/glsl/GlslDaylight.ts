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
import { SHADOW_MAP_SIZE } from '../SunShadow'
import { extendRenderer } from './extendRenderer'
import { SkyMesh } from './SkyMesh'

/** Three's own shadow map has four unused bytes of colour and four of depth in each texel. This one has three in all. */
function createShadowMap({ state }: WebGLRenderer): WebGLRenderTarget {
  const depthTexture = new DepthTexture(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, UnsignedShortType)
  depthTexture.compareFunction = state.buffers.depth.getReversed() ? GreaterEqualCompare : LessEqualCompare
  depthTexture.minFilter = depthTexture.magFilter = LinearFilter
  return new WebGLRenderTarget(SHADOW_MAP_SIZE, SHADOW_MAP_SIZE, { format: RedFormat, depthTexture })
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
    if (isOn) {
      if (!shadowMap.enabled) this.before = { enabled: false, type: shadowMap.type }
      shadowMap.enabled = true
      // This is fiber's default. Three draws it hard-edged in r182, and warns of it from r183.
      if (shadowMap.type === PCFSoftShadowMap) shadowMap.type = PCFShadowMap
      if (shadowMap.type === PCFShadowMap) shadow.map ??= createShadowMap(this.renderer)
    } else {
      if (this.before) Object.assign(shadowMap, this.before)
      shadow.map?.depthTexture?.dispose()
      shadow.map?.dispose()
      shadow.map = null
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
