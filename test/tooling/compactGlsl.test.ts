import { expect, test } from 'vitest'
import { stripGlsl } from '../../scripts/compactGlsl.js'
import { boundNamesOf, createGlslShortener } from '../../scripts/shortenGlsl.js'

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

const THREE = 'uniform float opacity; vec4 mvPosition; light.direction three'
const shortened = (source) => stripGlsl(createGlslShortener([source], THREE)(source)).trim()

test('locals, functions, structs and fields get short names that nothing near them has', () => {
  const source = `
    struct Blade { float height; vec3 direction; vec2 st; };
    float top(Blade blade, float t) { float height = blade.height * t; return height + blade.direction.y; }`
  expect(shortened(source)).toBe(
    'struct S_t{float e;vec3 direction;vec2 st;};float S_e(S_t e,float t){float n=e.e*t;return n+e.direction.y;}',
  )
})

test.each([
  ['hides a global', 'uniform float reach;float three(){float reach=reach*2.;return reach;}'],
  ["hides a uniform of three's", 'float three(){float opacity=opacity*2.;return opacity;}'],
  ['hides a function', 'float three(){float length=length(p);return length;}'],
  ['a macro names', '#define TWICE (own * 2.0)\nfloat three(float own){return TWICE;}'],
  ["three's chunks read", 'void main(){vec4 mvPosition;\n#include <fog_vertex>\n}'],
])('a local that %s keeps its name', (_, source) => {
  expect(shortened(source)).toBe(source)
})

test("a parameter gets a short name though a global, a prototype or a macro's parameter has its long one", () => {
  const globals = '#define TWICE(own) (own * 2.0)\nuniform float reach;float three(float own);'
  expect(shortened(`${globals}float three(float reach){float own=reach;return TWICE(own);}`)).toBe(
    `${globals}float three(float e){float t=e;return TWICE(t);}`,
  )
})

test('a constant becomes its value, unless it is an expression or its name is declared twice', () => {
  const others = 'const float B=1.-.5;const int C=1;const int C=2;'
  const source = 'const float A = 0.25; const float B = 1.0 - 0.5; const int C = 1; const int C = 2; float d = A * B;'
  expect(shortened(source)).toBe(`${others}float d=.25*B;`)
})

test.each([
  ['a string', `shader.call('top', blade[names[0]]); const names = ['height', 'TALL']`],
  ['a key', 'const functions = { top() {} }; new Struct({ height }); const defines = { TALL: 2 }'],
  ['a property', 'functions.top = blade.fields.height; const { TALL: tall } = defines'],
])('a function, field or constant that TypeScript names in %s keeps its name', (_, typescript) => {
  const source = 'const float TALL=2.;struct Blade{float height;float width;};float top(Blade b){return b.height*TALL;}'
  const shorten = createGlslShortener([source], THREE, boundNamesOf(typescript))
  expect(shorten(source)).toBe(source.replaceAll('Blade', 'S_e').replace('width', 'e'))
})

test('a function whose braces do not match fails the build', () => {
  expect(() => shortened('void main() { if (a) { }')).toThrow('do not match')
})
