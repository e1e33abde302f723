import { Box3, type BufferAttribute } from 'three'
import type { AssetRef } from '../../../engine/assets/AssetCache'
import type { HookBuilder, HookProps } from '../../../engine/plants/PlantHooks'
import type { RenderContext } from '../../../engine/RenderContext'
import type { PlantModel } from '../../../species/PlantModel'
import { webglOf } from '../WebGLBackend'
import { checkHooks } from './checkHooks'
import { GlslHooks } from './GlslHooks'
import { GroundHooks } from './GroundHooks'
import { readHookCode } from './HookCode'

/** Metres. Without `maxDisplacement`, a hook could move a plant into view from anywhere. */
const ANYWHERE = 1e9

function heightOf({ variants }: PlantModel): number {
  const parts = variants.flatMap(({ levels }) => levels[0])
  const tops = parts.map(
    ({ geometry }) => new Box3().setFromBufferAttribute(geometry.attributes.position as BufferAttribute).max.y,
  )
  return Math.max(...tops, 1e-6)
}

/** Keeps one plant's hooks in step with its props. The old ones go on drawing while new code is checked. */
export class GlslHookBuilder implements HookBuilder {
  private onGround: [name: string, hooks: GlslHooks] | undefined
  private model: PlantModel | undefined
  private height = 1

  /** `colorsGround` is true for grass, which the ground carries on past its last blade. */
  constructor(
    private readonly context: RenderContext,
    private readonly colorsGround: boolean,
    private readonly hooks: AssetRef<GlslHooks>,
  ) {}

  set(props: HookProps, emissive: Iterable<number>, model?: PlantModel): GlslHooks | undefined {
    const { context } = this
    const { name = '', shader = {}, emissiveIntensity = 1 } = props
    const code = readHookCode(shader, name)
    const { uniforms = {}, maxDisplacement = code.displacement ? ANYWHERE : 0 } = shader
    const hooks = this.hooks.want([this, JSON.stringify(code)], async () => {
      const gl = webglOf(context).renderer.getContext() as WebGL2RenderingContext
      if (props.shader) await checkHooks(gl, code, name)
      return new GlslHooks(code, uniforms, context)
    })
    if (!hooks) return undefined

    if (model && model !== this.model) this.height = heightOf((this.model = model))
    if (JSON.stringify(hooks.code) === JSON.stringify(code))
      Object.assign(hooks, { given: uniforms, margin: maxDisplacement })
    hooks.emissive.fromArray([...emissive]).multiplyScalar(emissiveIntensity)
    hooks.alongScale.value = 1 / this.height
    const { wind } = context.environment
    const readsTime = /\btime\b/.test(`${code.displacement} ${code.color}`)
    if (readsTime && wind.props.time === undefined) wind.clockReaders.add(this)
    else wind.clockReaders.delete(this)
    if (this.colorsGround) GroundHooks.of(context).set(...(this.onGround = [name, hooks]))
    return hooks
  }

  dispose(): void {
    if (this.onGround) GroundHooks.of(this.context).remove(...this.onGround)
    this.context.environment.wind.clockReaders.delete(this)
    this.hooks.release()
  }
}
