import { fileURLToPath } from 'node:url'
import { build } from 'vite'
import { expect, test } from 'vitest'

const FORMATS = fileURLToPath(new URL('../../src/formats/index.ts', import.meta.url))

async function bundledModules(name) {
  const app = {
    name: 'app',
    resolveId: (id) => (id === 'app' ? id : null),
    load: (id) => (id === 'app' ? `import { ${name} } from ${JSON.stringify(FORMATS)}; console.log(${name})` : null),
  }
  const options = { write: false, minify: false, rolldownOptions: { input: 'app' } }
  const { output } = await build({
    configFile: false,
    publicDir: false,
    logLevel: 'silent',
    plugins: [app],
    build: options,
  })
  return Object.keys(output[0].modules).join('\n')
}

test.each([
  ['readEmberLayers', ['fast-xml-parser']],
  ['readLandscape', ['momoa']],
  ['readNelVegetation', []],
])('an app that calls %s ships only the parsers %j', async (name, parsers) => {
  const modules = await bundledModules(name)
  expect(['fast-xml-parser', 'momoa'].filter((parser) => modules.includes(parser))).toEqual(parsers)
})
