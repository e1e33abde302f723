import { ShaderChunk } from 'three'
import type { HookCode } from './HookCode'
import { hookSource, sectionsOf, type HookName, type Section } from './hookSource'

const PREFIX = 'hook_'
const POLL_MILLISECONDS = 10
/** The GLSL that comes before a hook in every real shader. */
const PRELUDE = [
  '#version 300 es',
  ...['float', 'int', 'sampler3D', 'sampler2DArray'].map((type) => `precision highp ${type};`),
  '#define texture2D texture',
  '#define textureCube texture',
  ShaderChunk.common,
].join('\n')

const lineCount = (text: string) => text.split('\n').length

/** Resolves to the driver's log if the shader does not compile. On a lost context it finds no fault. */
async function compileLog(gl: WebGL2RenderingContext, stage: number, source: string): Promise<string | undefined> {
  const shader = gl.createShader(stage)
  if (!shader) return undefined
  gl.shaderSource(shader, source)
  gl.compileShader(shader)
  const parallel = gl.getExtension('KHR_parallel_shader_compile')
  while (parallel && gl.getShaderParameter(shader, parallel.COMPLETION_STATUS_KHR) === false)
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS))
  const log =
    gl.getShaderParameter(shader, gl.COMPILE_STATUS) === false ? (gl.getShaderInfoLog(shader) ?? '') : undefined
  gl.deleteShader(shader)
  return log
}

/**
 * Rewrites the first error of a compile log with the user's own names and line numbers. Later errors usually follow
 * from it.
 */
function explain(log: string, sections: readonly Section[], code: HookCode, plant: string): string {
  const [, place, message = log] = /ERROR: (?:\d+:(\d+): )?(.*)/.exec(log) ?? []
  // A missing brace shows only on the first line after its section, which is why that line counts toward it.
  let line = Number(place) - lineCount(PRELUDE) - 1
  let index = 0
  while (index < sections.length - 1 && line > lineCount(sections[index].glsl))
    line -= lineCount(sections[index++].glsl)
  const { field, glsl } = sections[index]
  const lines = (field === 'uniforms' ? glsl.slice(1) : code[field]).trimEnd().split(/\r\n?|\n/)
  line = Math.min(line, lines.length)
  const where = line > 0 ? `shader.${field}` : 'shader'
  const quote = line > 0 ? ` Mend line ${line}: ${lines[line - 1].trim()}` : ''
  return `Sward: the ${where} of the plant "${plant}" does not compile: ${message.replaceAll(PREFIX, '').trim()}.${quote}`
}

/**
 * Compiles the hooks alone, and throws if they are faulty. A broken hook so never reaches the ground's program, which
 * other plants share. Colour hooks run on vertices and on pixels, so they must be valid in both stages.
 */
export async function checkHooks(gl: WebGL2RenderingContext, code: HookCode, plant: string): Promise<void> {
  const stages: [number, HookName[]][] = [
    [gl.VERTEX_SHADER, ['displacement', 'color']],
    [gl.FRAGMENT_SHADER, ['color']],
  ]
  for (const [stage, hooks] of stages) {
    const sections = sectionsOf(code, hooks)
    // Drivers report a function that is declared but not defined only if it is called.
    const calls = hooks.map((hook) =>
      hook === 'color' ? `${PREFIX}colorPlant(a, 0.0, 0.0, a, b);` : `${PREFIX}displacePlant(a, 0.0, 0.0, b);`,
    )
    const main = `void main() { vec3 a = vec3(0.0), b = a; ${calls.join(' ')} }`
    const log = await compileLog(gl, stage, [PRELUDE, hookSource(sections, PREFIX), main].join('\n'))
    if (log !== undefined) throw new Error(explain(log, sections, code, plant))
  }
}
