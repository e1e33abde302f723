// Renders the pictures of the README and the gallery from the stories: node scripts/pictures/render.js [name…]
import { mkdir, writeFile } from 'node:fs/promises'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright'
import { createServer } from 'vite'
import { launchOptions } from '../chromium.js'
import { sourceAliases } from '../entries.js'

/**
 * The story, the width in pixels, and the story's arguments. README.md, docs/getting-started.md and docs/gallery.md show
 * the same scenes as code, so change them together.
 */
const PICTURES = {
  valley: ['Biomes.Explore', 1280],
  above: ['Biomes.Explore', 640, { eyeHeight: 300, pitch: -6, fly: true, hour: 16 }],
  autumn: [
    'Biomes.Explore',
    640,
    { type: 'meadow', mountains: false, month: 10.4, hour: 16, yaw: 100, eyeHeight: 14, pitch: -3 },
  ],
  savanna: ['Biomes.Explore', 640, { type: 'savanna', mountains: false, hour: 17.5, yaw: 75, pitch: 2 }],
  river: ['Valley.Valley', 640],
  garden: ['Garden.Garden', 640],
  cave: ['Surface.Cave', 640],
}

const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const server = await createServer({
  configFile: false,
  root: here('.'),
  publicDir: here('../../public'),
  cacheDir: here('../../node_modules/.vite-pictures'),
  logLevel: 'error',
  resolve: { alias: sourceAliases },
  // A dependency that Vite finds late reloads the page, and its scan does not enter workers.
  optimizeDeps: { entries: ['index.html', '../../src/**/*.{ts,tsx}'] },
  server: { host: '127.0.0.1', hmr: false, watch: null },
})
await server.listen()
const browser = await chromium.launch(launchOptions())
try {
  const page = await browser.newPage()
  page.on('pageerror', console.error)
  await page.goto(server.resolvedUrls.local[0])
  await mkdir(here('../../docs/pictures'), { recursive: true })
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PICTURES)) {
    const dataUrl = await page.evaluate((picture) => window.photograph(...picture), PICTURES[name])
    await writeFile(here(`../../docs/pictures/${name}.jpg`), dataUrl.split(',')[1], 'base64')
  }
} finally {
  await browser.close()
  await server.close()
}
