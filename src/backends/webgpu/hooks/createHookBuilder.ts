import type { IUniform } from 'three'
import type { WebGPURenderer } from 'three/webgpu'
import type { HookBuilder } from '../../../engine/plants/PlantHooks'
import type { RenderContext } from '../../../engine/RenderContext'
import { checkHooks } from '../../glsl/hooks/checkHooks'
import { GlslHookBuilder } from '../../glsl/hooks/GlslHookBuilder'
import type { HookCode } from '../../glsl/hooks/HookCode'
import { hookSource, sectionsOf } from '../../glsl/hooks/hookSource'
import commonGlsl from '../chunks/common.glsl?raw'
import { Parser } from '../translator/Parser'
import { Preprocessor } from '../translator/Preprocessor'
import { Translator } from '../translator/Translator'
import { tsl } from '../tsl'
import { UniformBlock } from '../UniformBlock'
import { buildAlone } from './buildAlone'
import { asGlslHooks } from './tslHooks'

/** The translator checks no types, so a WebGL context that lives only for this finds the faults in a user's GLSL. */
async function checkGlsl(code: HookCode, plant: string): Promise<void> {
  const gl = document.createElement('canvas').getContext('webgl2')
  if (gl) await checkHooks(gl, code, plant).finally(() => gl.getExtension('WEBGL_lose_context')?.loseContext())
}

function checkTranslation(
  code: HookCode,
  plant: string,
  given: Record<string, IUniform>,
  renderer: WebGPURenderer,
): void {
  const source = `${commonGlsl}\n${hookSource(sectionsOf(code, ['displacement', 'color']), '')}`
  try {
    buildAlone(renderer, () => {
      const uniforms = new UniformBlock(renderer, (name) => given[name]?.value)
      const shader = new Translator(new Parser(new Preprocessor({}, () => '').run(source)).shader(), {
        variable: () => undefined,
        nativeFunction: () => undefined,
        declared: (declaration, length) => uniforms.get(declaration, length),
      })
      const [root, offset, color] = [0, 1, 2].map(() => tsl.positionGeometry.toVar())
      shader.call('displacePlant', root, root.x, root.y, offset)
      shader.call('colorPlant', root, root.x, root.y, color, offset)
      return tsl.vec4(offset.add(color), 1)
    })
  } catch (cause) {
    const reason = (cause as Error).message.replace('Sward: ', '').replace(/\.$/, '')
    throw new Error(
      `Sward: the shader of the plant "${plant}" cannot run on WebGPURenderer: ${reason}. Use simpler GLSL, or write the hook as a TSL function.`,
      { cause },
    )
  }
}

export function createHookBuilder(context: RenderContext, renderer: WebGPURenderer): HookBuilder {
  const builder = new GlslHookBuilder(context, async (code, plant, uniforms) => {
    await checkGlsl(code, plant)
    checkTranslation(code, plant, uniforms, renderer)
  })
  return {
    set(props, emissive, model) {
      const shader = props.shader && asGlslHooks(props.shader, props.name ?? '', renderer)
      return builder.set({ ...props, shader }, emissive, model)
    },
    dispose: () => builder.dispose(),
  }
}
