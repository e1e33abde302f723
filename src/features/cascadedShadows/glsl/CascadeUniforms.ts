import { Vector2, type PerspectiveCamera } from 'three'
import type { SharedDefines } from '../../../backends/glsl/SharedDefines'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import { sharedSkyOf } from '../../../engine/environment/sharedSky'
import type { FeatureInput, FeatureRenderer } from '../../../engine/Feature'
import type { RenderContext } from '../../../engine/RenderContext'
import type { CascadedShadowsProps } from '../Cascades'

/**
 * Gives every material what `CSM.setupMaterial` would. That method never releases a material, and Sward's come and go.
 */
export class CascadeUniforms implements FeatureRenderer<CascadedShadowsProps> {
  private csm: CascadedShadowsProps['csm']
  private readonly defines: SharedDefines
  private readonly ranges: Vector2[] = []
  private readonly sky
  private readonly near
  private readonly far

  constructor(private readonly context: RenderContext) {
    this.defines = glslOf(context).shaders.defines
    context.environment.addUniform('CSM_cascades', this.ranges)
    this.sky = sharedSkyOf(context.scene)
    this.near = context.environment.addUniform('cameraNear', 0)
    this.far = context.environment.addUniform('shadowFar', 0)
  }

  set({ uses }: FeatureInput<CascadedShadowsProps>): void {
    this.dispose()
    this.csm = uses.at(-1)?.props.csm
    if (this.csm) this.sky.cascades = this.csm
    this.update()
  }

  update(): void {
    const { csm, defines } = this
    defines.setNow('USE_CSM', Boolean(csm))
    defines.setNow('CSM_CASCADES', csm?.breaks.length ?? false)
    defines.setNow('CSM_FADE', csm?.fade ?? false)
    this.context.environment.cascadesFar = csm?.maxFar ?? 0
    if (!csm) return
    const { near, far } = csm.camera as PerspectiveCamera
    this.near.value = near
    this.far.value = Math.min(far, csm.maxFar)
    for (let at = 0; at < csm.breaks.length; at++)
      (this.ranges[at] ??= new Vector2()).set(at > 0 ? csm.breaks[at - 1] : 0, csm.breaks[at])
  }

  /** Gives a `<Daylight>` its own sun back. */
  dispose(): void {
    if (this.sky.cascades === this.csm) this.sky.cascades = undefined
  }
}
