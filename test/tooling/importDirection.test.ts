import { ESLint } from 'eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint()

async function brokenRules(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath })
  return messages.map(({ ruleId }) => ruleId)
}

test.each([
  ['src/core/a.ts', "import 'three/webgpu'"],
  ['src/core/deep/a.ts', "export * from '../../formats/readRaster'"],
  ['src/streaming/a.ts', "void import('../render/a')"],
  ['src/species/a.ts', "export type A = import('react').FC"],
  ['src/render/a.ts', "import '@react-three/fiber'"],
  ['src/react/a.tsx', "import 'leva'"],
  ['src/react/a.tsx', "import 'sward/editor'"],
  ['src/index.ts', "export * from './editor'"],
  ['src/unlisted/a.ts', 'export {}'],
])('%s may not have: %s', async (file, code) => {
  expect(await brokenRules(file, code)).toEqual(['sward/import-direction'])
})

test.each([
  ['src/core/a.ts', "import 'valibot'"],
  ['src/streaming/a.ts', "import '../core/hash'"],
  ['src/editor/a.tsx', "import 'leva'; import '../react/a'"],
])('%s may have: %s', async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([])
})

test('the core may not use the DOM', async () => {
  expect(await brokenRules('src/core/a.ts', 'document.createElement("canvas")')).toEqual(['no-restricted-globals'])
})
