import { ESLint } from 'eslint'
import { expect, test } from 'vitest'

const eslint = new ESLint()

async function isRefused(filePath, code) {
  const [{ messages }] = await eslint.lintText(code, { filePath })
  return messages.some(({ ruleId }) => ruleId === 'no-restricted-syntax')
}

test.each([
  "export { default } from './a.glsl?raw'",
  "void import('./a.glsl')",
  "export { ShaderMaterial as A } from 'three'",
  'export const a = (material) => (material.onBeforeCompile = null)',
  "export type { WebGLRenderer } from 'three'",
  'export const a = (material) => (material.defines.FOG = true)',
  'export const a = <rawShaderMaterial />',
])('only the WebGL back end and glsl folders may have: %s', async (code) => {
  expect(await isRefused('src/react/a.tsx', code)).toBe(true)
  expect(await isRefused('src/species/a.tsx', code)).toBe(true)
  expect(await isRefused('src/engine/a.tsx', code)).toBe(true)
  expect(await isRefused('src/features/grass/a.tsx', code)).toBe(true)
  expect(await isRefused('src/backends/webgl/a.tsx', code)).toBe(false)
  expect(await isRefused('src/features/grass/glsl/a.tsx', code)).toBe(false)
})
