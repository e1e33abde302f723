import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { shownCode } from '../../.storybook/shownCode'
import { readStorySources } from '../../scripts/storySource.js'

function codeOf(file, story, args, stage = {}, renderer = 'webgl') {
  const { stories } = readStorySources(fileURLToPath(new URL(`../../stories/${file}.stories.tsx`, import.meta.url)))
  return shownCode(new Map(stories).get(story), args, stage, renderer)
}

test('spread arguments become attributes, in a canvas and with their imports', async () => {
  const code = await codeOf('components/GrassLayer', 'Example', { height: 0.8, crossed: true, scale: [1, 2] })
  expect(code).toContain(
    "import { Canvas } from '@react-three/fiber'\nimport { Daylight, GrassLayer, Terrain } from 'sward'",
  )
  expect(code).toContain('<GrassLayer height={0.8} crossed scale={[1, 2]} />')
})

test('on WebGPU the code has that entry and that renderer', async () => {
  const code = await codeOf('components/GrassLayer', 'Example', {}, {}, 'webgpu')
  expect(code).toContain("import { Daylight, GrassLayer, Terrain } from 'sward/webgpu'")
  expect(code).toContain('gl={createRenderer}')
})

test("the stage's light is written as a Daylight, unless the story brings its own", async () => {
  const codeOn = (stage) => codeOf('components/GrassLayer', 'Example', {}, stage)
  expect(await codeOn({ hour: 17, shadows: false })).toContain('<Daylight hour={17} shadows={false} />')
  expect(await codeOn({ daylight: false, shadows: true })).toMatch(/^(?![^]*Daylight)[^]*shadows="percentage"/)
})

test('typed text stays text', async () => {
  const code = await codeOf('components/GrassLayer', 'Example', { name: 'a" /><b c="', map: 'grass.png?a&amp;b' })
  expect(code).toContain(`name={'a" /><b c="'} map={'grass.png?a&amp;b'}`)
})

test('a destructured argument is written in, also inside a function, and left out when it has no value', async () => {
  const code = await codeOf('Tiles', 'Valley', { latency: 250 })
  expect(code).toContain('fetch: (url, { signal }) => generatedTile(url, signal, 250)')
  expect(code).toContain('<WalkControls pitch={2} />')
})

test('children come along, and so do the declarations that the story uses and no others', async () => {
  expect(await codeOf('components/Scatter', 'Example', {})).toContain('{(plants) =>')
  const code = await codeOf('Plants', 'Gallery', {})
  expect(code).toMatch(/const EXHIBITS[^]*const row[^]*function Exhibition/)
  expect(await codeOf('Plants', 'ScatteredJsx', {})).not.toMatch(/EXHIBITS|const row/)
})
