import * as v from 'valibot'
import { between, optionalFields, validate } from '../../../core/description/fields'
import type { PlantShaderProps } from '../../../core/description/types'
import { glslTypeOf } from './uniformTypes'

/** All of a `shader` that a program depends on. */
export interface HookCode {
  common: string
  displacement: string
  color: string
  /** The GLSL type of each uniform. */
  types: Record<string, string>
}

/** The names that hooks are given, which would hide a uniform. */
const INPUTS = ['root', 'along', 'time', 'offset', 'color', 'emissive']

const glsl = v.string('use a string of GLSL')
const uniformName = v.pipe(
  v.string(),
  v.regex(/^[a-z_]\w*$/i, 'name it with letters, digits and underscores'),
  v.check((name) => !INPUTS.includes(name), `hooks already have ${INPUTS.join(', ')}, so give it another name`),
)
const uniform = v.looseObject(
  {
    value: v.custom(
      (value) => glslTypeOf(value) !== undefined,
      'use a number, a boolean, a vector, a Color, a matrix, a Texture, or an array of one of these',
    ),
  },
  'use an object with a value, such as { value: 1 }',
)
const schema = v.object({
  shader: optionalFields({
    uniforms: v.record(uniformName, uniform, 'use an object such as { radius: { value: 1 } }'),
    common: glsl,
    displacement: glsl,
    color: glsl,
    maxDisplacement: between(0, 20_000, 'metres'),
  }),
})

/** Throws for a `shader` that has the wrong shape. */
export function readHookCode(shader: PlantShaderProps, plant: string): HookCode {
  validate(schema, { shader }, `the plant "${plant}":`)
  const { common = '', displacement = '', color = '', uniforms = {} } = shader
  const types = Object.entries(uniforms).map(([name, { value }]) => [name, glslTypeOf(value)])
  return { common, displacement, color, types: Object.fromEntries(types) }
}
