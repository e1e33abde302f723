import { expect, test } from 'vitest'
import { stripGlsl } from '../../scripts/compactGlsl.js'

test('comments and spaces go, and directives keep their lines', () => {
  const source = '// Why /* not\n#ifdef A\r\n\n  float/* two\n lines */a = 1.0 / b; // Reason.\n  f( a );\n  #endif'
  expect(stripGlsl(source)).toBe('#ifdef A\nfloat a=1./b;f(a);\n#endif\n')
})

test.each([
  ['a - -b + +c', 'a- -b+ +c'],
  ['else\n  return 0.5;', 'else return .5;'],
  ['vec4(0.0, 10.0, 10.05, 1.0e3) + v0.x', 'vec4(0.,10.,10.05,1.0e3)+v0.x'],
  ['#define A (b) \\\n  + c\nd', '#define A (b)   + c\nd'],
])('%j keeps its meaning', (source, compact) => {
  expect(stripGlsl(source)).toBe(`${compact}\n`)
})
