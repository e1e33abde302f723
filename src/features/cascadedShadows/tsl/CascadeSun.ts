import { DirectionalLight, Vector3 } from 'three'
import type { CSMShadowNode } from 'three/addons/csm/CSMShadowNode.js'
import { setLightNode, SunNode } from '../../../backends/webgpu/SunNode'
import type { CascadeLights } from '../../../engine/environment/sharedSky'
import type { Cascades } from '../Cascades'
import { cascadeShadowNode } from './cascadeShadowNode'

const towardTarget = ({ position, target }: DirectionalLight) => new Vector3().subVectors(target.position, position)

/**
 * One light in place of those of a `CSM`, which `WebGPURenderer` would add up, or of the light of a `CSMShadowNode`. They
 * are hidden while it is in use. It shares their place and colour, and a `<Daylight>`'s clouds shade it.
 */
export class CascadeSun extends DirectionalLight {
  /** What a `<Daylight>` sets. */
  readonly cascades: CascadeLights
  private readonly sources: readonly DirectionalLight[]
  private users = 0

  constructor(private readonly csm: Cascades | CSMShadowNode) {
    super()
    const isNode = 'isNode' in csm
    this.sources = (isNode ? [csm.light] : csm.lights) as DirectionalLight[]
    this.cascades = isNode ? { lights: this.sources, lightDirection: towardTarget(this.sources[0]) } : csm
    const [source] = this.sources
    this.name = 'Sward cascades'
    this.shadow.shadowNode = isNode ? csm : cascadeShadowNode(csm, this.sources)
    for (const name of ['position', 'target', 'color', 'intensity', 'castShadow', 'layers'] as const)
      Object.defineProperty(this, name, { get: () => source[name] })
    setLightNode(this, SunNode)
  }

  /** Returns the function that ends this use. Several terrains may share the cascades. */
  use(): () => void {
    if (this.users++ === 0) for (const source of this.sources) source.visible = false
    return () => {
      if (--this.users > 0) return
      for (const source of this.sources) source.visible = true
      this.removeFromParent()
      // A `CSMShadowNode` is the user's to dispose of.
      if (!('isNode' in this.csm)) this.dispose()
    }
  }

  /** Call it in each frame. */
  follow(hasDaylight: boolean): void {
    const { parent, position, target } = this.sources[0]
    if (!parent) this.removeFromParent()
    else if (parent !== this.parent) parent.add(this)
    // A `CSM` turns its lights by itself.
    if (hasDaylight && 'isNode' in this.csm) position.subVectors(target.position, this.cascades.lightDirection!)
  }
}
