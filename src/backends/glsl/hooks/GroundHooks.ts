import type { IUniform } from 'three'
import type { RenderContext } from '../../../engine/RenderContext'
import groundHooksGlsl from '../chunks/groundHooks.glsl?raw'
import { glslOf } from '../GlslBackend'
import type { GlslHooks } from './GlslHooks'
import { INPUTS_GLSL, inputUniforms } from './hookInputs'

const byTerrain = new WeakMap<RenderContext, GroundHooks>()
/** Tells the ground's programs apart, also those of several terrains on one canvas. */
let revision = 0

const prefixOf = ({ id }: GlslHooks) => `hook${id}_`

/** Brings the colour hooks of all a terrain's grasses to the ground's shader, each under a prefix of its own. */
export class GroundHooks {
  private readonly grasses = new Map<string, GlslHooks>()
  private readonly extension = { define: 'GROUND_HOOKS', glsl: '' }
  private added: Record<string, IUniform> = {}
  private source: string | undefined

  static of(context: RenderContext): GroundHooks {
    if (!byTerrain.has(context)) byTerrain.set(context, new GroundHooks(context))
    return byTerrain.get(context)!
  }

  private constructor(private readonly context: RenderContext) {
    Object.assign(context.environment.uniforms, inputUniforms(context))
    // The extension is registered as off, because only the ground's materials may define it.
    glslOf(context).shaders.setExtension(this.extension, false)
  }

  set(name: string, hooks: GlslHooks): void {
    this.styleOf(name).set(hooks.emissive.r, hooks.emissive.g, hooks.emissive.b, hooks.id)
    if (this.grasses.get(name) === hooks) return
    this.grasses.set(name, hooks)
    this.update()
  }

  /** Does nothing if the name has passed to other hooks. */
  remove(name: string, hooks: GlslHooks): void {
    if (this.grasses.get(name) !== hooks) return
    this.styleOf(name).set(0, 0, 0, 0)
    this.grasses.delete(name)
    this.update()
  }

  private styleOf(name: string) {
    return this.context.environment.palette.styleOf({ kind: 'grass', name }).hook
  }

  private update(): void {
    const colored = [...this.grasses.values()].filter(({ code }) => code.color)
    const uniforms: Record<string, IUniform> = this.context.environment.uniforms
    // Unlike other shared uniforms, these can be deleted, because no program that reads them is ever used again.
    for (const name in this.added) delete uniforms[name]
    this.added = Object.assign({}, ...colored.map((hooks) => hooks.userUniforms(prefixOf(hooks))))
    Object.assign(uniforms, this.added)

    this.extension.glsl = [
      INPUTS_GLSL,
      ...colored.map((hooks) => hooks.colorSource(prefixOf(hooks))),
      'void hookGrass(int id, vec3 root, float along, inout vec3 color, inout vec3 emissive) {',
      ...colored.map(
        (hooks) => `if (id == ${hooks.id}) ${prefixOf(hooks)}colorPlant(root, along, hookTime, color, emissive);`,
      ),
      '}',
      groundHooksGlsl,
    ].join('\n')
    const source = this.grasses.size > 0 ? this.extension.glsl : undefined
    if (source === this.source) return
    this.source = source
    glslOf(this.context).shaders.groundDefines.set(this.extension.define, source !== undefined && ++revision)
  }
}
