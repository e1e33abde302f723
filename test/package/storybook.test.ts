import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright'
import { PNG } from 'pngjs'
import ts from 'typescript'
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { testLaunchOptions } from '../../scripts/chromium.js'
import { run } from './commands'
import { installApp, tarballIn } from './installApp'
import { readPixels } from './pixels'
import { serveFolder } from './storybook/serveFolder'
import { createShownApp, readShownCode } from './storybook/shownApps'

const checkout = fileURLToPath(new URL('../..', import.meta.url))
const PATIENT = { timeout: 60_000, interval: 200 }
const MOST_LINES = 160

let folder, storybook, browser

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'sward-storybook-'))
  const built = join(folder, 'storybook')
  await run(checkout, ['npx', 'storybook', 'build', '--quiet', '--disable-telemetry', '--output-dir', built])
  storybook = await serveFolder(built)
  browser = await chromium.launch(testLaunchOptions())
})

afterAll(async () => {
  await browser?.close()
  storybook?.stop()
  await rm(folder, { recursive: true })
})

/** Opens a page of Storybook as users see it, but with a small picture, which software WebGL can keep up with. */
async function open(path) {
  const page = await browser.newPage({ viewport: { width: 1000, height: 800 } })
  onTestFinished(() => page.close())
  page.setDefaultTimeout(PATIENT.timeout)
  await page.addInitScript(() => {
    const sheet = new CSSStyleSheet()
    sheet.replaceSync('.sward-picture { flex: none !important; width: 128px; height: 72px; margin-top: 100px }')
    document.adoptedStyleSheets = [sheet]
  })
  await page.goto(`${storybook.url}/?path=${path}`)
  const preview = page.frameLocator('#storybook-preview-iframe')
  const canvas = preview.locator('.sward-picture canvas')
  return {
    page,
    preview,
    canvas,
    message: async () => (await preview.locator('.sward-story [role=alert]').allTextContents()).join(),
    /** The share of the picture in which one of red, green and blue is the strongest. */
    async share(channel) {
      const { data } = PNG.sync.read(await canvas.screenshot())
      const pixels = Array.from({ length: data.length / 4 }, (_, at) => data.subarray(4 * at, 4 * at + 3))
      const leads = (color) => color.every((value, other) => other === channel || color[channel] > value + 8)
      return pixels.filter(leads).length / pixels.length
    },
  }
}

const [RED, GREEN] = [0, 1]

async function type(control, text) {
  await control.selectText()
  await control.pressSequentially(text)
}

describe('controls', () => {
  test('on a docs page, a refused value shows its message over the picture until it is corrected', async () => {
    const { preview, message, share } = await open('/docs/components-grasslayer--docs')
    const control = (name) => preview.locator(`.docblock-argstable :is(input, textarea)[id$="-${name}"]`)
    await expect(control('height').inputValue()).resolves.toBe('0.45')

    await type(control('height'), '0')
    await expect.poll(message, PATIENT).toContain('<GrassLayer> height is 0')
    await expect.poll(() => share(GREEN), PATIENT).toBeGreaterThan(0.3)
    await type(control('height'), '0.8')
    await expect.poll(message, PATIENT).toBe('')

    await control('color').fill('#c0')
    await expect.poll(message, PATIENT).toContain('not a colour')
    await control('color').fill('#c00000')
    await expect.poll(message, PATIENT).toBe('')
    await expect.poll(() => share(RED), PATIENT).toBeGreaterThan(0.3)

    // Only the scene finds this fault, so it is mounted again with the props before.
    await preview.locator('.docblock-argstable button[id$="-mask"]').click()
    await control('mask').fill('/nothing.png')
    await expect.poll(message, PATIENT).toContain('nothing')
    await expect.poll(() => share(RED), PATIENT).toBeGreaterThan(0.3)
    await control('mask').fill('')
    await expect.poll(message, PATIENT).toBe('')

    await preview.getByText('Show code').click()
    const code = () => preview.locator('.sbdocs-preview pre').first().textContent()
    await expect.poll(code, PATIENT).toContain('<GrassLayer height={0.8} color="#c00000" />')
  })

  test('a painting outlasts a refused radius, and the code has the corrected one', async () => {
    const { page, canvas, message, share } = await open('/story/editing--painting&args=radius:8')
    await expect.poll(() => share(GREEN), PATIENT).toBeGreaterThan(0.6)
    expect(await share(RED)).toBeLessThan(0.03)
    await canvas.click()
    await expect.poll(() => share(RED), PATIENT).toBeGreaterThan(0.06)

    const radius = page.locator('input[name=radius]')
    await type(radius, '0')
    await expect.poll(message, PATIENT).toContain('<Brush> radius is 0')
    await radius.pressSequentially('.5')
    await expect.poll(message, PATIENT).toBe('')
    expect(await share(RED)).toBeGreaterThan(0.06)

    await page.getByRole('tab', { name: 'Code' }).click()
    const code = () => page.locator('#storybook-panel-root').textContent()
    await expect.poll(code, PATIENT).toContain('<Brush target="path" radius={0.5} />')
  })

  test('the benchmark tells its stage, and ends with labelled figures', async () => {
    const { preview } = await open('/story/performance--benchmark&args=quality:low')
    await preview.getByText('Stage 2 of 2').waitFor()
    // The clock jumps to the end of the flight.
    await preview.getByText('Time between frames: median').evaluate(() => {
      const now = performance.now.bind(performance)
      performance.now = () => now() + 15_000
    })
    await preview.getByRole('button', { name: 'Run again' }).waitFor()
    expect(await preview.locator('.sward-picture').textContent()).toMatch(/Finished.*\d ms.*15 s.*median [\d.]+ ms/)
  })
})

test('the toolbar moves a story and its code to WebGPU, and back', async () => {
  const { page, canvas, message } = await open('/story/components-cascadedshadows--example')
  await page.getByRole('tab', { name: 'Code' }).click()
  const code = () => page.locator('#storybook-panel-root').textContent()
  // A WebGPU canvas can be read only in the frame that drew it, and is blank in this browser's screenshots.
  const photograph = (canvas) => new Promise((resolve) => requestAnimationFrame(() => resolve(canvas.toDataURL())))
  async function shareOfFerns() {
    const pixels = readPixels(await canvas.evaluate(photograph))
    return pixels.filter(([red, green, blue]) => green > Math.max(red, blue) + 8).length / pixels.length
  }

  for (const [title, entry, context] of [
    ['WebGPU', 'sward/webgpu', 'webgpu'],
    ['WebGL', 'sward', 'webgl2'],
  ]) {
    await page.getByRole('button', { name: 'Renderer' }).click()
    await page.getByRole('option', { name: title, exact: true }).click()
    await expect.poll(code, PATIENT).toContain(`from '${entry}'`)
    await expect.poll(shareOfFerns, PATIENT).toBeGreaterThan(0.05)
    expect(await canvas.evaluate((canvas, kind) => canvas.getContext(kind) !== null, context)).toBe(true)
    expect(await message()).toBe('')
  }
})

describe("every story's shown code", () => {
  let shown, app

  beforeAll(async () => {
    shown = await readShownCode(browser, storybook.url)
    await installApp(inject('app'))
    const onWebGPU = await readShownCode(browser, storybook.url, 'webgpu')
    app = await createShownApp(folder, tarballIn(inject('app')), { shown, onWebGPU })
  })

  const idsWhere = (isFaulty) => Object.keys(shown).filter((id) => isFaulty(shown[id]))

  test('is short, and comes with a description', () => {
    expect(Object.keys(shown).length).toBeGreaterThan(40)
    expect(idsWhere(({ code }) => code.split('\n').length > MOST_LINES)).toEqual([])
    expect(idsWhere(({ description }) => !description)).toEqual([])
  })

  test('imports only the package and its peers', () => {
    const allowed = [manifest.name, ...Object.keys(manifest.peerDependencies)]
    const isForeign = ({ fileName }) => !allowed.some((name) => `${fileName}/`.startsWith(`${name}/`))
    expect(idsWhere(({ code }) => ts.preProcessFile(code).importedFiles.some(isForeign))).toEqual([])
  })

  test('type-checks against the packed library, for both renderers', async () => {
    expect(await run(app, ['npx', 'tsc'])).toBe('')
  })

  test('mounts and draws plants, with no error', { timeout: 480_000 }, async () => {
    await run(app, ['npx', 'vite', 'build'])
    const server = await serveFolder(join(app, 'dist'))
    const page = await browser.newPage({ viewport: { width: 64, height: 36 } })
    onTestFinished(() => page.close().then(server.stop))
    await page.goto(server.url)
    let fail
    page.on('console', (message) => message.type() === 'error' && fail(message.text()))
    page.on('pageerror', (error) => fail(error.message))

    for (const id of Object.keys(shown))
      await new Promise((resolve, reject) => {
        fail = (cause) => reject(new Error(`${id}: ${cause}`))
        const timer = setTimeout(fail, PATIENT.timeout, 'no plant was drawn')
        page
          .evaluate((id) => window.mount(id), id)
          .then(resolve, fail)
          .finally(() => clearTimeout(timer))
      })
  })
})
