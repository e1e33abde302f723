import type { CSMShadowNode } from 'three/addons/csm/CSMShadowNode.js'
import { memoize } from '../../../core/memoize'
import { sharedSkyOf } from '../../../engine/environment/sharedSky'
import type { FeatureInput, FeatureRenderer } from '../../../engine/Feature'
import type { RenderContext } from '../../../engine/RenderContext'
import type { Cascades } from '../Cascades'
import { CascadeSun } from './CascadeSun'

export interface CascadedShadowsProps {
  /** Your instance of three's `CSM` or `CSMShadowNode` addon, which you create, update and dispose of. Null waits. */
  csm: Cascades | CSMShadowNode | null | undefined
}

const sunOf = memoize((csm: Cascades | CSMShadowNode) => new CascadeSun(csm))

/** Lights a scene by the user's cascades, on `WebGPURenderer`. */
export class NodeCascades implements FeatureRenderer<CascadedShadowsProps> {
  private csm: CascadedShadowsProps['csm']
  private release: (() => void) | undefined
  private readonly sky

  constructor(private readonly context: RenderContext) {
    this.sky = sharedSkyOf(context.scene)
  }

  set({ uses }: FeatureInput<CascadedShadowsProps>): void {
    const csm = uses.at(-1)?.props.csm
    if (csm !== this.csm) {
      this.dispose()
      this.csm = csm
      if (csm) this.release = sunOf(csm).use()
    }
    this.update()
  }

  update(): void {
    const { csm, sky } = this
    this.context.environment.cascadesFar = csm?.maxFar ?? 0
    if (!csm) return
    const sun = sunOf(csm)
    sun.follow(sky.hasDaylight)
    sky.cascades = sun.cascades
  }

  /** Gives a `<Daylight>` its own sun back. */
  dispose(): void {
    const { csm, sky } = this
    if (csm && sky.cascades === sunOf(csm).cascades) sky.cascades = undefined
    this.release?.()
    this.csm = this.release = undefined
  }
}
