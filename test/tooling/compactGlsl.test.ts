import { expect, test } from 'vitest'
import { stripGlsl } from '../../scripts/compactGlsl.js'

test('comments and indentation go, and directives keep their lines', () => {
  const source = '// Why /* not\n#ifdef A\r\n\n  float/* two\n lines */a = 1.0 / b; // Reason.\n#endif'
  expect(stripGlsl(source)).toBe('#ifdef A\nfloat a = 1.0 / b;\n#endif\n')
})
