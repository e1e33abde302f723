import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { chromium } from 'playwright'
import { build, preview } from 'vite'
import { launchOptions } from '../scripts/chromium.js'
import { sourceAliases } from '../scripts/entries.js'
import { hasSharedData, sharedDataFolder } from '../scripts/sharedData.js'
import { switchEntry } from '../scripts/switchEntry.js'
import { formatTable } from './formatTable.js'

const SCENES = [
  'reference',
  'forest',
  'landscape',
  'phone',
  'meadowStart',
  'valleyStart',
  'reach',
  'flight',
  'valleyFlight',
  'seams',
  'ecosystem',
  'looks',
  'placement',
  'scaling',
  'decoding',
]
/** On a back end of WebGPURenderer, these run beside WebGLRenderer. */
const COMPARED_SCENES = ['reference', 'forest', 'landscape', 'flight', 'valleyFlight']
const SCENES_BY_RENDERER = { webgl: SCENES, webgpu: COMPARED_SCENES, fallback: COMPARED_SCENES }
const SCENE_LIMIT_MS = 10 * 60_000

const root = fileURLToPath(new URL('.', import.meta.url))
const screenshotFolder = join(root, 'screenshots')
const viteConfig = { root, configFile: false, logLevel: 'error' }

function refuse(problem) {
  console.error(`${problem}\nUsage: npm run bench -- [--renderer RENDERER]... [SCENE]...`)
  for (const [renderer, scenes] of Object.entries(SCENES_BY_RENDERER))
    console.error(`  ${renderer}: ${scenes.join(' ')}`)
  process.exit(1)
}

/** Returns the `{ scene, renderer }` of each run that the command line asks for. */
function readRuns() {
  const options = { renderer: { type: 'string', multiple: true, default: ['webgl', 'webgpu'] } }
  const { values, positionals } = parseArgs({ options, allowPositionals: true })
  for (const name of values.renderer)
    if (!Object.hasOwn(SCENES_BY_RENDERER, name)) refuse(`There is no renderer "${name}".`)
  const all = values.renderer.flatMap((renderer) => SCENES_BY_RENDERER[renderer].map((scene) => ({ scene, renderer })))
  const scenes = positionals.length > 0 ? positionals : all.map(({ scene }) => scene)
  return [...new Set(scenes)].flatMap((name) => {
    const runs = all.filter(({ scene }) => scene === name)
    return runs.length > 0 ? runs : refuse(`There is no scene "${name}" for ${values.renderer.join(' or ')}.`)
  })
}

let runs
try {
  runs = readRuns()
} catch (error) {
  refuse(error.message)
}
const chosen = runs.map(({ scene }) => scene)

const outDir = await mkdtemp(join(tmpdir(), 'sward-bench-'))
try {
  console.log(`${cpus().length} cores, ${process.arch}, Node ${process.versions.node}`)
  const drawn = runs.filter(({ scene }) => scene !== 'placement' && scene !== 'scaling')
  if (drawn.length > 0) await runInChromium(drawn)
  if (chosen.includes('placement')) await report('placement', (await bundleForNode('placement')).measurePlacement())
  if (chosen.includes('scaling')) await report('scaling', (await bundleForNode('scaling')).measureScaling())
  if (chosen.includes('decoding'))
    await report('decoding in Node', (await bundleForNode('decodingMemory')).measureDecodingMemory())
} finally {
  await rm(outDir, { recursive: true })
}

async function runInChromium(runs) {
  // With these headers, `performance.now()` counts in steps of 5 microseconds, and without them in steps of 100.
  const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' }
  const config = {
    ...viteConfig,
    plugins: [switchEntry()],
    build: { outDir, minify: false },
    preview: { port: 0, host: '127.0.0.1', headers },
  }
  await build(config)
  const server = await preview(config)
  try {
    for (const run of runs) await runScene(run, server.resolvedUrls.local[0], run === runs[0])
    console.log(`\nScreenshots are in ${screenshotFolder}`)
  } finally {
    await server.close()
  }
}

/** Each scene has a browser of its own, since a browser keeps the shaders that its earlier pages have compiled. */
async function runScene({ scene, renderer }, url, isFirst) {
  const { args, ...options } = launchOptions()
  const browser = await chromium.launch({ ...options, args: [...args, '--enable-precise-memory-info'] })
  try {
    if (isFirst) console.log(`Chromium ${browser.version()} on SwiftShader, a software rasteriser`)
    const page = await browser.newPage()
    await page.goto(url)
    const measure = (inPage, given) => Promise.race([page.evaluate(inPage, [scene, given]), failureOf(page)])
    if (renderer === 'webgl')
      await report(scene, await measure(([name, files]) => window.scenes[name](files), await filesFor(scene)))
    else {
      const result = await measure(([name, backEnd]) => window.rendererScenes[name](backEnd), renderer)
      await report(`${scene}-${renderer}`, result, [renderer, 'webgl'])
    }
  } finally {
    await browser.close()
  }
}

async function filesFor(scene) {
  if (scene !== 'looks') return undefined
  const card = hasSharedData && (await readFile(join(sharedDataFolder, 'cards/grassbushcc008.png'), 'base64'))
  return { sampleCard: card && `data:image/png;base64,${card}` }
}

/** A frame whose shader failed to compile is fast, so any error voids the figures. */
function failureOf(page) {
  return new Promise((_, reject) => {
    page.on('pageerror', reject)
    page.on('console', (message) => message.type() === 'error' && reject(new Error(message.text())))
    setTimeout(() => reject(new Error('The scene never settled.')), SCENE_LIMIT_MS).unref()
  })
}

/** Bundled first, because Vite's module runner slows every call from one module to another. */
async function bundleForNode(name) {
  await build({
    ...viteConfig,
    resolve: { alias: sourceAliases },
    ssr: { noExternal: true },
    build: {
      outDir,
      ssr: `${name}.js`,
      rolldownOptions: { output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' } },
    },
  })
  return import(pathToFileURL(join(outDir, `${name}.mjs`)))
}

async function report(scene, { rows, screenshots = {} }, headings) {
  console.log(`\n${formatTable(scene, rows, headings)}`)
  await mkdir(screenshotFolder, { recursive: true })
  for (const [name, dataUrl] of Object.entries(screenshots)) {
    await writeFile(join(screenshotFolder, `${scene}-${name}.png`), dataUrl.split(',')[1], 'base64')
  }
}
