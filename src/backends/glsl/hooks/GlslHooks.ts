import { Color, Uniform, type IUniform } from 'three'
import type { RenderContext } from '../../../engine/RenderContext'
import fragmentGlsl from '../chunks/hooks.frag.glsl?raw'
import vertexGlsl from '../chunks/hooks.vert.glsl?raw'
import type { Patch } from '../Patch'
import type { MaterialHooks } from '../plantMaterial'
import type { PlantShaderParts } from '../PlantShaderParts'
import type { HookCode } from './HookCode'
import { INPUTS_GLSL, inputUniforms } from './hookInputs'
import { hookSource, prefixed, sectionsOf } from './hookSource'
import { followUniform } from './uniformTypes'

/** This must match `hooks.vert.glsl`. It is the same for every plant, so that equal code shares a program. */
const PREFIX = 'hook_'
const MAX_VARIANTS = 64

let count = 0

/** One plant's checked hooks, which it adds to that plant's materials. */
export class GlslHooks implements MaterialHooks {
  readonly id = ++count
  readonly emissive = new Color(0)
  readonly heights = new Float32Array(MAX_VARIANTS)
  margin = 0
  private readonly vertex: string
  private readonly fragment: string
  private readonly uniforms: Record<string, IUniform>

  constructor(
    readonly code: HookCode,
    /** The user's uniforms. They may be replaced by others of the same names and types. */
    public given: Record<string, IUniform>,
    context: RenderContext,
  ) {
    const both = hookSource(sectionsOf(code, ['displacement', 'color']), PREFIX)
    this.vertex = [INPUTS_GLSL, both, vertexGlsl].join('\n')
    this.fragment = [INPUTS_GLSL, this.colorSource(PREFIX), fragmentGlsl].join('\n')
    this.uniforms = {
      ...inputUniforms(context),
      ...this.userUniforms(PREFIX),
      hookEmissive: new Uniform(this.emissive),
      hookHeights: new Uniform(this.heights),
    }
  }

  colorSource(prefix: string): string {
    return hookSource(sectionsOf(this.code, ['color']), prefix)
  }

  userUniforms(prefix: string): Record<string, IUniform> {
    const names = Object.keys(this.given)
    return Object.fromEntries(names.map((name) => [prefixed(prefix, name), followUniform(() => this.given[name])]))
  }

  /**
   * Adds the hooks to one of Sward's own shaders. The colour hook runs per vertex on blades, and per pixel on textured
   * plants.
   */
  extendParts(parts: PlantShaderParts): PlantShaderParts {
    return {
      ...parts,
      defines: { ...parts.defines, HOOK_KEEPS_LIGHT: !parts.toneMapsPerVertex },
      uniforms: { ...parts.uniforms, ...this.uniforms },
      vertex: `${this.vertex}\n${parts.vertex}`,
      fragment: parts.toneMapsPerVertex ? parts.fragment : `${parts.fragment}\n${this.fragment}`,
    }
  }

  /**
   * Adds the hooks to a patch of one of three's materials. A shadow patch sets no colour, so it only gets the
   * displacement.
   */
  extendPatch(patch: Patch): Patch {
    const { key, vertex, fragment } = patch
    return {
      ...patch,
      key: () => `${typeof key === 'string' ? key : key()}${this.vertex}`,
      uniforms: { ...patch.uniforms, ...this.uniforms },
      vertex: { ...vertex, common: `${this.vertex}\n${vertex.common}` },
      fragment: !fragment?.color_fragment
        ? fragment
        : {
            ...fragment,
            common: `${fragment.common}\n${this.fragment}`,
            color_fragment: `${fragment.color_fragment}\nhookedGlow = hookGlow(diffuseColor.rgb);`,
            'before opaque_fragment': 'outgoingLight += hookedGlow;',
          },
    }
  }

  toJSON(): number {
    return this.id
  }

  /** It holds nothing on the GPU: the materials that it extends belong to their plant. */
  dispose(): void {}
}
