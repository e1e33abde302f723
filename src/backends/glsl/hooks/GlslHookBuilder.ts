import { Box3, type BufferAttribute, type IUniform } from 'three'
import { AssetRef } from '../../../engine/assets/AssetCache'
import type { HookBuilder, HookProps } from '../../../engine/plants/PlantHooks'
import type { RenderContext } from '../../../engine/RenderContext'
import type { PlantModel, PlantVariant } from '../../../species/PlantModel'
import { GlslHooks } from './GlslHooks'
import { GroundHooks } from './GroundHooks'
import { readHookCode, type HookCode } from './HookCode'

/**
 * The culling margin in metres when there is no `maxDisplacement`: the hook could move a plant into view from anywhere.
 */
const ANYWHERE = 1e9

function heightOf({ levels }: PlantVariant): number {
  const positions = levels[0].map(({ geometry }) => geometry.attributes.position as BufferAttribute)
  return Math.max(...positions.map((position) => new Box3().setFromBufferAttribute(position).max.y), 1e-6)
}

/** Keeps one plant's hooks in step with its props. The old ones go on drawing while new code is checked. */
export class GlslHookBuilder implements HookBuilder {
  private readonly hooks: AssetRef<GlslHooks>
  private onGround: [name: string, hooks: GlslHooks] | undefined
  private model: PlantModel | undefined
  private heights = [1]

  constructor(
    private readonly context: RenderContext,
    /** Throws if the code is faulty. */
    private readonly check: (code: HookCode, plant: string, uniforms: Record<string, IUniform>) => Promise<void>,
  ) {
    this.hooks = new AssetRef(context.assets)
  }

  set(props: HookProps, emissive: Iterable<number>, model?: PlantModel): GlslHooks | undefined {
    const { context } = this
    const { name = '', shader = {}, emissiveIntensity = 1 } = props
    const code = readHookCode(shader, name)
    const { uniforms = {}, maxDisplacement = code.displacement ? ANYWHERE : 0 } = shader
    const hooks = this.hooks.want([this, JSON.stringify(code)], async () => {
      if (props.shader) await this.check(code, name, uniforms)
      return new GlslHooks(code, uniforms, context)
    })
    if (!hooks) return undefined

    if (model && model !== this.model) this.heights = (this.model = model).variants.map(heightOf)
    if (JSON.stringify(hooks.code) === JSON.stringify(code))
      Object.assign(hooks, { given: uniforms, margin: maxDisplacement })
    hooks.emissive.fromArray([...emissive]).multiplyScalar(emissiveIntensity)
    hooks.heights.set(hooks.heights.map((_, variant) => this.heights[variant % this.heights.length]))
    const { wind } = context.environment
    const readsTime = /\btime\b/.test(`${code.displacement} ${code.color}`)
    if (readsTime && wind.props.time === undefined) wind.clockReaders.add(this)
    else wind.clockReaders.delete(this)
    if (props.kind === 'grass') GroundHooks.of(context).set(...(this.onGround = [name, hooks]))
    return hooks
  }

  dispose(): void {
    if (this.onGround) GroundHooks.of(this.context).remove(...this.onGround)
    this.context.environment.wind.clockReaders.delete(this)
    this.hooks.release()
  }
}
