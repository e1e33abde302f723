import type { PlantShaderProps } from '../../../core/description/types'
import { glslTypeOf } from './uniformTypes'

/** The parts of the `shader` prop that the compiled program depends on. */
export interface HookCode {
  common: string
  displacement: string
  color: string
  /** The GLSL type of each uniform. */
  types: Record<string, string>
}

const FIELDS = 'uniforms, common, displacement, color and maxDisplacement'
/** A uniform cannot have one of these names, because the hooks' parameters would hide it. */
const INPUTS = ['root', 'along', 'time', 'offset', 'color', 'emissive']

export const TSL_SUFFIX = 'InTsl'

const isRecord = (value: unknown) => typeof value === 'object' && value !== null && !Array.isArray(value)

/** Throws for a `shader` of the wrong shape. It uses no schema, since bundlers would load that part of valibot in every app. */
export function readHookCode(shader: PlantShaderProps, plant: string): HookCode {
  const check = (isRight: boolean, path: string, remedy: string) => {
    if (!isRight) throw new Error(`Sward: the shader${path} of the plant "${plant}" ${remedy}.`)
  }
  check(isRecord(shader), '', `must be an object with any of ${FIELDS}`)
  const { common = '', displacement = '', color = '', uniforms = {}, maxDisplacement = 0, ...unknown } = shader
  for (const field in unknown) check(false, `.${field}`, `is not a known field. Use ${FIELDS}`)
  for (const [field, glsl] of Object.entries({ common, displacement, color }))
    check(typeof glsl === 'string', `.${field}`, `must be a string of GLSL, or with 'sward/webgpu' a TSL function`)
  check(typeof maxDisplacement === 'number' && maxDisplacement >= 0, '.maxDisplacement', 'must be 0 or more metres')
  check(isRecord(uniforms), '.uniforms', 'must be an object such as { radius: { value: 1 } }')

  // A back end passes TSL functions to the shader as uniforms, which need no declaration.
  const values = Object.entries(uniforms).filter(([name]) => !name.endsWith(TSL_SUFFIX))
  const types = values.map(([name, uniform]) => {
    const path = `.uniforms.${name}`
    check(/^[a-z_]\w*$/i.test(name), path, 'needs a name of letters, digits and underscores')
    check(!INPUTS.includes(name), path, `needs another name, since hooks already have ${INPUTS.join(', ')}`)
    check(isRecord(uniform) && 'value' in uniform, path, 'must be an object with a value, such as { value: 1 }')
    const type = glslTypeOf(uniform.value)
    check(
      !!type,
      `${path}.value`,
      'must be a number, boolean, vector, Color, matrix or Texture, or an array of one kind',
    )
    return [name, type]
  })
  return { common, displacement, color, types: Object.fromEntries(types) }
}
