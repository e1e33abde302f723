import { Foliage, GrassLayer, Terrain, useTiles, Wind } from 'sward'
import { Object3D, PerspectiveCamera } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { UPLOAD_BUDGET } from '../../src/streaming/Streamer'
import { mountTerrain } from '../support/mountTerrain'
import { isMagenta, isRed } from '../support/Picture'
import { BLUE_FLOOR, isPlant, post, RED_GRASS, standingAt } from './keys'

const meadow = (props = {}, grass = {}) => (
  <Terrain {...BLUE_FLOOR} {...props}>
    <Wind time={1} />
    <GrassLayer {...RED_GRASS} {...grass} />
  </Terrain>
)

test('only what is in the frustum is drawn, and stats() counts as WebGL does', async () => {
  const view = await mountTerrain(meadow())
  await view.settle()
  const level = await view.gl.during(() => view.draw())
  const stats = view.terrain.stats()
  expect(stats).toMatchObject({ triangles: level.triangles, drawCalls: level.draws, pending: 0 })
  expect(stats.plants).toBeGreaterThan(100)
  expect(stats.plants).toBeLessThan(stats.plantsStored / 2)

  view.look([0.13, 5, 0.37], [0.13, 100, 0])
  await view.settle()
  expect((await view.gl.during(() => view.draw())).triangles).toBe(0)
})

test('turning round shows no bare ground, even in the first frame', async () => {
  const view = await mountTerrain(meadow())
  await view.settle()
  view.look([0.13, 1.7, 0.37], [0.13, 0, 10])
  const first = view.draw()
  expect(first.share(isRed, { top: 0.5 })).toBeGreaterThan(0.3)
  expect(first.difference(await view.settle())).toBe(0)
})

test('viewBias 0.5 reaches half as far again ahead, and half as far behind', async () => {
  const scene = (viewBias, z) => (
    <Terrain {...BLUE_FLOOR} viewBias={viewBias}>
      <Foliage model={post(4, 4)} {...standingAt([0, z])} fadeDistance={40} />
    </Terrain>
  )
  const view = await mountTerrain(scene(0, -46), { target: [0.13, 1.7, -10] })
  const isDrawn = async (viewBias, z) => {
    await view.update(scene(viewBias, z))
    await view.settle()
    // A second camera, as a mirror would be, sees what lies behind the first.
    const witness = new PerspectiveCamera(50, 1, 0.1, 300)
    witness.position.set(0.13, 2, z + 10.37)
    view.state.gl.render(view.state.scene, witness)
    const pixel = new Uint8Array(4)
    const gl = view.state.gl.getContext()
    gl.readPixels(80, 50, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
    return isPlant([...pixel.subarray(0, 3)])
  }
  expect([await isDrawn(0, -46), await isDrawn(0.5, -46), await isDrawn(0.5, -62)]).toEqual([false, true, false])
  expect([await isDrawn(0, 24), await isDrawn(0.5, 24)]).toEqual([true, false])
})

test('a viewer draws the plants to it, away from the camera', async () => {
  const viewer = new Object3D()
  viewer.position.set(0, 1, -40)
  const view = await mountTerrain(meadow({ viewer }, { fadeDistance: 12 }), {
    eye: [0.13, 15, 0.37],
    target: [0, 0, -25],
  })
  const rows = (await view.settle()).where(isRed).map(({ y }) => y)
  expect(rows.length).toBeGreaterThan(50)
  expect(Math.max(...rows)).toBeLessThan(view.project([0, 0, -27])[1])
})

test('tiles are uploaded a budget at a time', async () => {
  const view = await mountTerrain(meadow({ viewDistance: 40 }, { density: 600 }), { size: [64, 36] })
  await view.settle()
  view.look([900.13, 1.7, 0.37], [900.13, 0, -10])
  view.draw()
  const uploads = []
  // Rare frames let many tiles arrive between them.
  await vi.waitUntil(
    async () =>
      uploads.push((await view.gl.during(() => view.draw())).uploadedBytes) && view.terrain.stats().pending === 0,
    { timeout: 60_000, interval: 150 },
  )
  expect(uploads.reduce((sum, bytes) => sum + bytes)).toBeGreaterThan(3 * UPLOAD_BUDGET)
  expect(Math.max(...uploads)).toBeLessThan(2 * UPLOAD_BUDGET)
})

test('a long walk takes bounded memory, ends where it began, and unmounting frees it all', async () => {
  const view = await mountTerrain(() => null)
  view.draw()
  const empty = view.gl.read()
  await view.update(meadow({ viewDistance: 40 }, { density: 200 }))
  const home = await view.settle()
  const bytes = []
  for (let stop = 1; stop <= 8; stop++) {
    view.look([stop * 700.13, 1.7, 0.37], [stop * 700.13, 0, -10])
    await view.settle()
    bytes.push(view.gl.read().bytes)
  }
  const { tiles, tilesBuilt } = view.terrain.stats()
  expect(tiles).toBeLessThan(tilesBuilt / 2)
  expect(Math.max(...bytes.slice(4))).toBeLessThan(1.25 * Math.max(...bytes.slice(0, 4)))
  view.look([0.13, 1.7, 0.37], [0.13, 0, -10])
  expect((await view.settle()).difference(home)).toBe(0)

  await view.update(() => null)
  expect(view.draw().share(isMagenta)).toBe(1)
  const left = view.gl.read()
  expect(left.buffers).toBe(empty.buffers)
  expect(left.bytes - empty.bytes).toBeLessThan(4096)
})

test('workers build the tiles and end with the terrain; none, or blocked ones, give the same picture', async () => {
  const workers = { started: 0, answers: 0, ended: 0, areBlocked: false }
  class WatchedWorker extends Worker {
    constructor(url, options) {
      if (workers.areBlocked) throw new DOMException('Blocked by the content security policy', 'SecurityError')
      super(url, options)
      workers.started++
      this.addEventListener('message', () => workers.answers++)
    }
    override terminate() {
      workers.ended++
      super.terminate()
    }
  }
  vi.stubGlobal('Worker', WatchedWorker)
  onTestFinished(() => void vi.unstubAllGlobals())
  const scene = (count, key) => (
    <Terrain key={key} seed={4} workers={count} viewDistance={60} material={BLUE_FLOOR.material} tintSurface={false}>
      <Wind time={1} />
      <GrassLayer {...RED_GRASS} />
      <Foliage model={post()} density={0.1} fadeDistance={30} />
    </Terrain>
  )

  const view = await mountTerrain(scene(2, 'workers'))
  const picture = await view.settle()
  expect(workers.answers).toBeGreaterThan(view.terrain.stats().tilesBuilt / 2)

  const { started } = workers
  await view.update(scene(0, 'none'))
  expect((await view.settle()).difference(picture)).toBe(0)
  expect(workers).toMatchObject({ started, ended: started })

  workers.areBlocked = true
  await view.update(scene(2, 'blocked'))
  expect((await view.settle()).difference(picture)).toBe(0)
})

test('each terrain has its own store, which its children share', async () => {
  const seen = {}
  function Watcher({ id }) {
    seen[id] = useTiles((state) => state.tiles)
    return null
  }
  let other
  const view = await mountTerrain((ref) => (
    <>
      <Terrain {...BLUE_FLOOR} ref={ref}>
        <GrassLayer {...RED_GRASS} />
        <Watcher id="first" />
        <Watcher id="sibling" />
      </Terrain>
      <Terrain {...BLUE_FLOOR} size={4} position-y={1} ref={(terrain) => void (other = terrain)}>
        <Watcher id="other" />
      </Terrain>
    </>
  ))
  await Promise.all([view.settle(), other.settled()])
  await expect.poll(() => seen.first.length).toBe(view.terrain.stats().tiles)
  expect(seen.sibling).toBe(seen.first)
  expect(new Set(seen.first.map(({ plant }) => plant))).toEqual(new Set([undefined, 'grass']))
  expect(new Set(seen.other.map(({ plant }) => plant))).toEqual(new Set([undefined]))
})
