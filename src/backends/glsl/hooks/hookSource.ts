import type { HookCode } from './HookCode'

export type HookName = 'displacement' | 'color'

/** A run of a hook's source, and the field of `shader` that it came from. */
export interface Section {
  field: HookName | 'common' | 'uniforms'
  glsl: string
}

const SIGNATURES = {
  displacement: 'void displacePlant(vec3 root, float along, float time, inout vec3 offset) {',
  color: 'void colorPlant(vec3 root, float along, float time, inout vec3 color, inout vec3 emissive) {',
}
const BUILT_IN_TYPES = String.raw`void|bool|u?int|float|[biu]?vec\d|mat\d(?:x\d)?|[iu]?sampler\w+`

/** Blanks out comments but keeps their line breaks, so that errors name the right lines. */
const withoutComments = (glsl: string) =>
  glsl.replace(/\r\n?/g, '\n').replace(/\/\/.*|\/\*[^]*?\*\//g, (comment) => comment.replace(/.+/g, ' '))

const matches = (glsl: string, pattern: string) => [...glsl.matchAll(RegExp(pattern, 'g'))].map((match) => match[1])

/**
 * Returns the GLSL of the uniforms, the common code and each hook. Each starts with one line that is not the user's.
 */
export function sectionsOf(code: HookCode, hooks: readonly HookName[]): Section[] {
  const common = withoutComments(code.common)
  const declared = matches(common, String.raw`\buniform\b([^;]*)`).flatMap((text) => text.split(/\W+/))
  const uniforms = Object.entries(code.types)
    .filter(([name]) => !declared.includes(name))
    .map(([name, type]) => `\nuniform ${type.replace(/\[.*|$/, (length) => ` ${name}${length}`)};`)
  return [
    { field: 'uniforms', glsl: uniforms.join('') },
    { field: 'common', glsl: `\n${common}` },
    ...hooks.map((field) => ({ field, glsl: `${SIGNATURES[field]}\n${withoutComments(code[field])}\n}` })),
  ]
}

/** GLSL reserves every name that has two underscores in a row. */
export const prefixed = (prefix: string, name: string) => `${prefix}${name.startsWith('_') ? 'u' : ''}${name}`

/** Puts a prefix on every name that the code declares, so that it clashes neither with Sward's nor with another plant's. */
export function hookSource(sections: readonly Section[], prefix: string): string {
  const glsl = sections.map((section) => section.glsl).join('\n')
  const structs = matches(glsl, String.raw`\bstruct\s+(\w+)`)
  const declaration = String.raw`\b(?:${[BUILT_IN_TYPES, ...structs].join('|')})(?: *\[\w*\] *|[ \t]+)([A-Za-z_]\w*)`
  const callable = [
    ...structs,
    ...matches(glsl, String.raw`#\s*define\s+(\w+)`),
    ...matches(glsl, `${declaration}\\s*\\(`),
  ]
  const listed = matches(glsl, String.raw`,\s*([A-Za-z_]\w*)\s*(?:\[\w*\]\s*)?(?:=(?!=)|;)`)
  const uniforms = matches(glsl, String.raw`\buniform\b([^;]*)`).flatMap((text) => matches(text, String.raw`,\s*(\w+)`))
  const variables = [...matches(glsl, declaration), ...listed, ...uniforms]
  return (
    glsl
      // A variable may be named like one of GLSL's functions, such as `distance`, whose calls must stay.
      .replace(/(?<![\w.#])[A-Za-z_]\w*(?=(\s*\()?)/g, (name, isCall) =>
        callable.includes(name) || (!isCall && variables.includes(name)) ? prefixed(prefix, name) : name,
      )
      // Fields keep their names, as they do after a dot.
      .replace(/\bstruct\b[^}]*/g, (body) => body.replace(RegExp(`${prefix}(?:u(?=_))?(\\w+\\s*[;,[])`, 'g'), '$1'))
  )
}
