import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { withNumbersInlined } from '../../scripts/inlineNumbers.js'
import { createTypeProgram } from '../../scripts/typeProgram.js'

const CONSTANTS = `
  export const SIZE = 32
  export const AT = { x: 0, y: SIZE / 2 } as const
  export const STATE = { count: 1 }
  export const THIRD = 1 / 3
  export let level = 1`
const IMPORT = `import { AT, level, SIZE, STATE, THIRD } from './constants'; const LOW = -2;`

/** Returns a line of code as it is after the import. */
function inlined(line) {
  const path = resolve('src/example.ts')
  const texts = new Map([
    [path, IMPORT + line],
    [resolve('src/constants.ts'), CONSTANTS],
  ])
  const program = createTypeProgram([...texts.keys()], texts, { noLib: true, types: [], paths: {} })
  return withNumbersInlined(program.getSourceFile(path), program.getTypeChecker()).replace(IMPORT, '')
}

test.each([
  ['f(SIZE, 1 - LOW ** 2)', 'f((32), 1 - (-2) ** 2)'],
  ['f(row[AT.y], AT.x)', 'f(row[(16)], (0))'],
  ['f({ size: SIZE, [SIZE]: 1 })', 'f({ size: (32), [(32)]: 1 })'],
])('the constants in %s become numbers', (line, expected) => {
  expect(inlined(line)).toBe(expected)
})

test.each([
  ['can change', 'f(level, STATE.count)'],
  ['is long', 'f(THIRD)'],
  ['is hidden by a local', 'function f(SIZE) { return SIZE }'],
  ['is a key too', 'f({ SIZE }, other.SIZE)'],
  ['is a type', 'let size: typeof SIZE'],
  ['starts a statement', 'f()\nSIZE > 1 && f()'],
])('a name stays if it %s', (_, line) => {
  expect(inlined(line)).toBe(line)
})
