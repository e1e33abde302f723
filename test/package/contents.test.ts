import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join, relative } from 'node:path'
import { publint } from 'publint'
import { afterAll, beforeAll, describe, expect, inject, test } from 'vitest'
import { run } from './commands'
import { installApp, NPM_INSTALL, tarballIn, versionInCheckout } from './installApp'

const app = inject('app')
const readTarball = async () => new Uint8Array(await readFile(tarballIn(app)))

beforeAll(() => installApp(app))

async function exportsInNode(entry) {
  const script = `import * as entry from '${entry}'; console.log(JSON.stringify(Object.keys(entry)))`
  return JSON.parse(await run(app, [process.execPath, '--input-type=module', '--eval', script]))
}

async function installedFiles(name) {
  const folder = join(app, 'node_modules', name)
  const files = {}
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    if (entry.isFile()) files[relative(folder, path)] = await readFile(path, 'utf8')
  }
  return files
}

test('a git URL installs the same files as the tarball, so what holds for one holds for the other', async () => {
  const [packed, cloned] = await Promise.all(['sward', 'sward-from-git'].map(installedFiles))
  expect(Object.keys(cloned)).toContain(join('dist', 'index.js'))
  expect(Object.keys({ ...packed, ...cloned }).filter((path) => packed[path] !== cloned[path])).toEqual([])
})

test('publint has no complaint', async () => {
  const { buffer } = await readTarball()
  expect((await publint({ pack: { tarball: buffer }, level: 'warning' })).messages).toEqual([])
})

test('are-the-types-wrong finds only that the package is ESM', async () => {
  const { types, problems } = await checkPackage(createPackageFromTarballData(await readTarball()))
  expect(types).toEqual({ kind: 'included' })
  // As its `esm-only` profile does, this leaves out `require` and the resolution that knows no `exports`.
  expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual([])
})

describe('without leva', () => {
  test.each([
    ['sward', 'Terrain'],
    ['sward/core', 'createLandscape'],
    ['sward/formats', 'readHeightmap'],
  ])('%s imports in plain Node', async (entry, name) => {
    expect(await exportsInNode(entry)).toContain(name)
  })

  test('sward/webgpu imports in plain Node, and has every export of sward', async () => {
    const [webgl, webgpu] = await Promise.all(['sward', 'sward/webgpu'].map(exportsInNode))
    expect(webgpu).toEqual(expect.arrayContaining(webgl))
  })

  test('sward/editor names the missing package', async () => {
    await expect(exportsInNode('sward/editor')).rejects.toThrow("Cannot find package 'leva'")
  })
})

describe('with leva', () => {
  beforeAll(async () => void (await run(app, [...NPM_INSTALL, `leva@${await versionInCheckout('leva')}`])))
  // The apps are built without it.
  afterAll(() => rm(join(app, 'node_modules/leva'), { recursive: true }))

  test('sward/editor imports in plain Node', async () => {
    expect(await exportsInNode('sward/editor')).toContain('TerrainControls')
  })

  test.each([
    ['bundler', 'esnext'],
    ['node16', 'node16'],
  ])('the types resolve under %s resolution', async (resolution, module) => {
    const options = ['--noEmit', '--strict', '--skipLibCheck', '--module', module, '--moduleResolution', resolution]
    expect(await run(app, ['npx', 'tsc', ...options, 'consumer.ts'])).toBe('')
  })
})
