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
  ['src/streaming/a.ts', "void import('../engine/a')"],
  ['src/species/a.ts', "export type A = import('react').FC"],
  ['src/engine/a.ts', "import '@react-three/fiber'"],
  ['src/engine/a.ts', "import '../features/catalog'"],
  ['src/engine/view/a.ts', "import '../../backends/webgl/standIns'"],
  ['src/backends/webgl/a.ts', "import '../../features/grass/BladePool'"],
  ['src/features/grass/a.ts', "import '../ground/GroundMesh'"],
  ['src/features/grass/glsl/a.ts', "import '../../ground/glsl/GroundShaders'"],
  ['src/features/grass/a.ts', "import './glsl/GrassShaders'"],
  ['src/features/grass/a.ts', "import '../../backends/webgl/standIns'"],
  ['src/features/grass/a.ts', "import '../../react/context'"],
  ['src/react/a.tsx', "import '../features/grass/grassFeature'"],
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
  ['src/features/grass/grassFeature.ts', "import './glsl/GrassShaders'"],
  ['src/features/grass/glsl/a.ts', "import '../../../backends/webgl/standIns'; import '../BladePool'"],
  ['src/features/grass/A.tsx', "import '../../react/useEntry'; import './grassFeature'"],
  ['src/editor/a.tsx', "import 'leva'; import '../react/a'"],
])('%s may have: %s', async (file, code) => {
  expect(await brokenRules(file, code)).toEqual([])
})

test('the core may not use the DOM', async () => {
  expect(await brokenRules('src/core/a.ts', 'document.createElement("canvas")')).toEqual(['no-restricted-globals'])
})
