import { Foliage, GrassLayer, Terrain, TerrainLayer, useTiles, Wind } from 'sward'
import { Color } from 'three'
import { expect, test, vi } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen, isMagenta, isRed } from '../support/Picture'
import { around, BLUE_FLOOR, isPlant, post, RED_GRASS } from './keys'

/** What showing other content costs, and how much of the picture it changes. */
async function costOf(view, content) {
  const before = view.draw()
  const { tilesBuilt } = view.terrain.stats()
  const { links } = await view.gl.during(() => view.update(content).then(view.settle))
  return { tiles: view.terrain.stats().tilesBuilt - tilesBuilt, links, changed: view.draw().difference(before) > 0 }
}

test('wind, colours, and a lower density or fade distance rebuild and compile nothing', async () => {
  const scene = ({ wind, grass, fern, layer }: Record<string, object> = {}) => (
    <Terrain hills={{ height: 4, scale: 60 }}>
      <Wind time={1} direction={[1, 0]} {...wind} />
      <TerrainLayer color="blue" rule={{ slope: [0, 80] }} {...layer}>
        <GrassLayer {...RED_GRASS} scale={[0.8, 1.1]} {...grass} />
        <Foliage type="fern" population={{ technique: 'grid' }} density={0.3} fadeDistance={25} {...fern} />
      </TerrainLayer>
    </Terrain>
  )
  const view = await mountTerrain(scene())
  await view.settle()
  expect(await costOf(view, scene())).toEqual({ tiles: 0, links: 0, changed: false })

  for (const change of [
    { wind: { strength: 1.5 } },
    { wind: { direction: [0, 1], gusts: 0.1 } },
    { grass: { color: new Color('lime'), tipColor: 'yellow' } },
    { fern: { tint: 'red' } },
    { layer: { color: 'white' } },
    { grass: { density: 10 } },
    { fern: { density: 0.05 } },
    { grass: { fadeDistance: 8 } },
    { fern: { fadeDistance: 8 } },
    { grass: { density: 0 } },
  ]) {
    expect
      .soft(await costOf(view, scene(change)), JSON.stringify(change))
      .toEqual({ tiles: 0, links: 0, changed: true })
    expect
      .soft(await costOf(view, scene()), `undoing ${JSON.stringify(change)}`)
      .toEqual({ tiles: 0, links: 0, changed: true })
  }
})

test('a new function rebuilds only if it gives other values', async () => {
  const scene = (lift, edge) => (
    <Terrain {...BLUE_FLOOR} height={(x) => lift + 0.05 * x}>
      <Wind time={1} />
      <GrassLayer {...RED_GRASS} population={(x) => Number(x < edge)} />
    </Terrain>
  )
  const view = await mountTerrain(scene(0, 1))
  await view.settle()
  expect(await costOf(view, scene(0, 1))).toEqual({ tiles: 0, links: 0, changed: false })
  expect((await costOf(view, scene(0, -1))).changed).toBe(true)
  expect((await costOf(view, scene(0.5, -1))).changed).toBe(true)
  expect(view.terrain.heightAt(0, 0)).toBe(0.5)
})

test.for([
  ['seed', { seed: 1 }, {}],
  ['cell size', { cellSize: 2 }, {}],
  ['higher density', {}, { density: 300 }],
  ['scale', {}, { scale: 1.3 }],
])('the old tiles stay on screen while a new %s is built', async ([, terrain, grass]) => {
  const scene = (terrainProps, grassProps) => (
    <Terrain {...BLUE_FLOOR} {...terrainProps}>
      <GrassLayer {...RED_GRASS} {...grassProps} />
    </Terrain>
  )
  const view = await mountTerrain(scene({}, {}))
  const ground = { top: 0.45 }
  const cover = (await view.settle()).share(isRed, ground)
  const { tilesBuilt } = view.terrain.stats()
  await view.update(scene(terrain, grass))
  const frames = []
  await vi.waitUntil(() => frames.push(view.draw()) && view.terrain.stats().pending === 0, {
    timeout: 60_000,
    interval: 5,
  })
  expect(view.terrain.stats().tilesBuilt).toBeGreaterThan(tilesBuilt)
  expect(Math.min(...frames.map((frame) => frame.share(isRed, ground)))).toBeGreaterThan(0.85 * cover)
  expect(Math.max(...frames.map((frame) => frame.share(isMagenta, ground)))).toBe(0)
})

test('adding, moving and removing an area rebuilds only the tiles that it touches, and moves no plant', async () => {
  let tiles
  function Watcher() {
    tiles = useTiles((state) => state.tiles)
    return null
  }
  const model = post(0.1, 0.6, 'lime')
  const scene = (...centers) => (
    <Terrain {...BLUE_FLOOR}>
      <Wind time={1} />
      <GrassLayer {...RED_GRASS} density={150} />
      <Foliage name="post" model={model} density={1} fadeDistance={25} />
      <TerrainLayer name="pond" areas={centers.map((center) => ({ center, radius: 1 }))} />
      <Watcher />
    </Terrain>
  )
  const view = await mountTerrain(scene(), { eye: [0.13, 4, 0.37], target: [0.13, 0, -6] })
  const first = await view.settle()
  const posts = view.terrain.plantsIn('post', around(10))
  const published = () => vi.waitUntil(() => tiles.length === view.terrain.stats().tiles && tiles)
  expect(first.share(isGreen)).toBeGreaterThan(0)

  for (const [centers, touched] of [
    [[[-3, -5]], [[-3, -5]]],
    [
      [[-3, -10]],
      [
        [-3, -5],
        [-3, -10],
      ],
    ],
  ]) {
    const before = new Map((await published()).map(({ key, data }) => [key, data]))
    await view.update(scene(...centers))
    const picture = await view.settle()
    await view.update(scene(...centers))
    const rebuilt = (await published()).filter(({ key, data }) => before.has(key) && before.get(key) !== data)
    const isTouched = ({ region }) =>
      touched.some(
        ([x, z]) => x > region.minX - 2.5 && x < region.maxX + 2.5 && z > region.minZ - 2.5 && z < region.maxZ + 2.5,
      )
    expect(rebuilt.length).toBeGreaterThan(0)
    expect(rebuilt.filter((tile) => !isTouched(tile)).map(({ key }) => key)).toEqual([])
    expect(picture.share(isPlant)).toBeLessThan(first.share(isPlant))
    expect(picture.difference(first, { left: 0.55 })).toBe(0)
    expect(posts).toEqual(expect.arrayContaining(view.terrain.plantsIn('post', around(10))))
  }
  await view.update(scene())
  expect((await view.settle()).difference(first)).toBe(0)
})
