import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { chromium } from 'playwright'
import { build, preview } from 'vite'
import { launchOptions } from '../scripts/chromium.js'
import { sourceAliases } from '../scripts/entries.js'
import { hasSharedData, sharedDataFolder } from '../scripts/sharedData.js'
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
const SCENE_LIMIT_MS = 10 * 60_000

const root = fileURLToPath(new URL('.', import.meta.url))
const screenshotFolder = join(root, 'screenshots')
const viteConfig = { root, configFile: false, logLevel: 'error', resolve: { alias: sourceAliases } }

const chosen = process.argv.length > 2 ? process.argv.slice(2) : SCENES
if (chosen.some((scene) => !SCENES.includes(scene))) {
  console.error(`Usage: npm run bench -- [${SCENES.join('] [')}]`)
  process.exit(1)
}

const outDir = await mkdtemp(join(tmpdir(), 'sward-bench-'))
try {
  console.log(`${cpus().length} cores, ${process.arch}, Node ${process.versions.node}`)
  const drawn = chosen.filter((scene) => scene !== 'placement' && scene !== 'scaling')
  if (drawn.length > 0) await runInChromium(drawn)
  if (chosen.includes('placement')) await report('placement', (await bundleForNode('placement')).measurePlacement())
  if (chosen.includes('scaling')) await report('scaling', (await bundleForNode('scaling')).measureScaling())
  if (chosen.includes('decoding'))
    await report('decoding in Node', (await bundleForNode('decodingMemory')).measureDecodingMemory())
} finally {
  await rm(outDir, { recursive: true })
}

async function runInChromium(scenes) {
  const config = { ...viteConfig, build: { outDir, minify: false }, preview: { port: 0, host: '127.0.0.1' } }
  await build(config)
  const server = await preview(config)
  try {
    for (const scene of scenes) await runScene(scene, server.resolvedUrls.local[0], scene === scenes[0])
    console.log(`\nScreenshots are in ${screenshotFolder}`)
  } finally {
    await server.close()
  }
}

/** Each scene has a browser of its own, since a browser keeps the shaders that its earlier pages have compiled. */
async function runScene(scene, url, isFirst) {
  const { args, ...options } = launchOptions()
  const browser = await chromium.launch({ ...options, args: [...args, '--enable-precise-memory-info'] })
  try {
    if (isFirst) console.log(`Chromium ${browser.version()} on SwiftShader, a software rasteriser`)
    const page = await browser.newPage()
    await page.goto(url)
    const measuring = page.evaluate(([name, files]) => window.scenes[name](files), [scene, await filesFor(scene)])
    await report(scene, await Promise.race([measuring, failureOf(page)]))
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
    ssr: { noExternal: true },
    build: {
      outDir,
      ssr: `${name}.js`,
      rolldownOptions: { output: { entryFileNames: '[name].mjs', chunkFileNames: '[name]-[hash].mjs' } },
    },
  })
  return import(pathToFileURL(join(outDir, `${name}.mjs`)))
}

async function report(scene, { rows, screenshots = {} }) {
  console.log(`\n${formatTable(scene, rows)}`)
  await mkdir(screenshotFolder, { recursive: true })
  for (const [name, dataUrl] of Object.entries(screenshots)) {
    await writeFile(join(screenshotFolder, `${scene}-${name}.png`), dataUrl.split(',')[1], 'base64')
  }
}
