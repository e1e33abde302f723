import { cp, mkdir, symlink, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { run } from '../commands'

const here = (path) => fileURLToPath(new URL(path, import.meta.url))

const COMPILER_OPTIONS = {
  strict: true,
  noUnusedLocals: true,
  noEmit: true,
  skipLibCheck: true,
  jsx: 'react-jsx',
  target: 'es2023',
  module: 'preserve',
  types: [],
}

/** Visits every story, and gives its caption and the code that Storybook shows for it, by the story's id. */
export async function readShownCode(browser, url, renderer = 'webgl') {
  const { entries } = await (await fetch(`${url}/index.json`)).json()
  const ids = Object.keys(entries).filter((id) => entries[id].type === 'story')
  const page = await browser.newPage()
  await page.goto(`${url}/iframe.html?globals=renderer:${renderer}`)
  // A canvas with no size draws nothing, which keeps this quick.
  await page.addStyleTag({ content: '.sward-picture { display: none }' })
  await page.evaluate(() => window.__STORYBOOK_PREVIEW__.ready())
  const shown = {}
  for (const storyId of ids) {
    const code = await page.evaluate((storyId) => {
      const channel = window.__STORYBOOK_ADDONS_CHANNEL__
      return new Promise((resolve, reject) => {
        channel.on('storybook/docs/snippet-rendered', ({ id, source }) => id === storyId && resolve(source))
        window.onunhandledrejection = ({ reason }) => reject(new Error(`${storyId}: ${reason}`))
        channel.emit('setCurrentStory', { storyId, viewMode: 'story' })
      })
    }, storyId)
    shown[storyId] = { code, description: (await page.locator('figcaption p').allTextContents()).join() }
  }
  await page.close()
  return shown
}

/** Makes an app of the shown code and the packed library, whose peers are the checkout's. Gives the app's folder. */
export async function createShownApp(folder: string, tarball: string, codeByFolder) {
  const app = join(folder, 'app')
  await cp(here('app'), app, { recursive: true })
  for (const file of ['sharedContext.ts', 'skipDraws.ts']) await cp(here(`../../support/${file}`), join(app, file))
  await symlink(here('../../../node_modules'), join(folder, 'node_modules'), 'junction')
  await mkdir(join(app, 'node_modules/sward'), { recursive: true })
  await run(app, ['tar', '-xzf', tarball, '--strip-components=1', '-C', 'node_modules/sward'])
  await writeFile(join(app, 'package.json'), JSON.stringify({ private: true, type: 'module' }))
  await writeFile(
    join(app, 'tsconfig.json'),
    JSON.stringify({ compilerOptions: COMPILER_OPTIONS, include: Object.keys(codeByFolder) }),
  )
  for (const [name, shown] of Object.entries(codeByFolder)) {
    await mkdir(join(app, name))
    for (const [id, { code }] of Object.entries(shown)) await writeFile(join(app, name, `${id}.tsx`), code)
  }
  return app
}
