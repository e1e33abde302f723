import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { DataTexture, MeshBasicMaterial, PerspectiveCamera, Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { encodePng } from '../support/encodePng'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isMagenta, isRed } from '../support/Picture'
import { skipWithoutSharedData } from '../support/sharedData'
import { BLUE_FLOOR, drawnHeight, fromAbove, isPlant, meshesWith, post, RED_GRASS, shareNear, standingAt } from './keys'

const { material } = BLUE_FLOOR
const bumps = (x, z) => 5 * Math.sin(x / 9) * Math.cos(z / 11) + 1.5 * Math.sin(x / 1.7 + z / 2.3)
const longSight = () => new PerspectiveCamera(50, 2, 0.5, 3000)

test('no sky shows between tiles of different detail, even while they stream', async () => {
  const options = { camera: longSight(), size: [320, 160], eye: [0.3, 30, 0.7], target: [20, 0, -30] }
  const view = await mountTerrain(<Terrain height={bumps} material={material} />, options)
  expect((await view.settle()).share(isMagenta)).toBe(0)
  const widths = meshesWith(view, material).map(({ geometry: { boundingBox } }) =>
    Math.round(boundingBox.max.x - boundingBox.min.x),
  )
  expect(new Set(widths).size).toBeGreaterThan(2)

  for (let step = 1; step <= 12; step++) {
    const [x, z] = [0.3 + step * 13, 0.7 - step * 7]
    view.look([x, 30, z], [x + 36 * Math.sin(step), 0, z + 36 * Math.cos(step)])
    expect(view.draw().share(isMagenta)).toBe(0)
    if (step % 4 === 0) expect((await view.settle()).share(isMagenta)).toBe(0)
  }
})

test('tiles agree on the normal wherever they share a vertex, and the finest is heightAt', async () => {
  const view = await mountTerrain(<Terrain hills={{ height: 40, scale: 90 }} material={material} />, {
    camera: longSight(),
  })
  await view.settle()
  const meshes = meshesWith(view, material)
  const seen = new Map()
  const angles = []
  for (const mesh of meshes) {
    const { position, normal } = mesh.geometry.attributes
    for (let index = 0; index < position.count; index++) {
      const { x, z } = mesh.localToWorld(new Vector3().fromBufferAttribute(position, index))
      const own = new Vector3().fromBufferAttribute(normal, index)
      const other = seen.get(`${x},${z}`)
      if (other && other.mesh !== mesh) angles.push((own.angleTo(other.normal) * 180) / Math.PI)
      else seen.set(`${x},${z}`, { mesh, normal: own })
    }
  }
  expect(angles.length).toBeGreaterThan(500)
  expect(Math.max(...angles)).toBeLessThan(1)
  for (const [x, z] of [
    [1.3, -2.6],
    [-4.71, -3.2],
    [0.2, -7.9],
  ])
    expect(drawnHeight(meshes, x, z)).toBeCloseTo(view.terrain.heightAt(x, z), 3)
})

test('far plants stand on the coarse ground that is drawn, not on the true ground under it', async () => {
  // One vertex wide, so that coarse tiles miss it.
  const pit = (x, z) => (Math.abs(x - 1) < 0.5 && Math.abs(z + 601) < 0.5 ? -12 : 0)
  const plant = <Foliage model={post(8, 10)} {...standingAt([1, -601])} fadeDistance={2000} wind={{ bend: 0 }} />
  const options = { camera: longSight(), size: [480, 240], eye: [0.3, 30, 0.7], target: [1, 0, -601] }
  const view = await mountTerrain(
    <Terrain height={pit} material={material} tintSurface={false}>
      {plant}
    </Terrain>,
    options,
  )
  const rows = (await view.settle()).where(isPlant).map(({ y }) => y)
  expect(view.terrain.heightAt(1, -601)).toBe(-12)
  expect(drawnHeight(meshesWith(view, material), 1, -601)).toBeCloseTo(0, 3)
  expect(Math.abs(Math.min(...rows) - view.project([1, 10, -601])[1])).toBeLessThan(1.5)
  expect(Math.abs(Math.max(...rows) + 1 - view.project([1, 0, -601])[1])).toBeLessThan(1.5)
})

test('pointer events hit the ground through the grass', async () => {
  const onClick = vi.fn((event) => event.point.clone())
  const view = await mountTerrain(
    <Terrain position={[3, -1, 0]} onClick={onClick}>
      <GrassLayer {...RED_GRASS} />
    </Terrain>,
    { eye: [0.13, 6, 0.37] },
  )
  await view.settle()
  await userEvent.click(page.elementLocator(view.state.gl.domElement))
  expect(onClick).toHaveBeenCalledOnce()
  const { x, y, z } = onClick.mock.results[0].value
  expect(z).toBeLessThan(-5)
  expect(y).toBeCloseTo(view.terrain.heightAt(x, z), 2)
})

test('a patch on your own floor draws no ground and ends at its size', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={10} drawGround={false}>
      <GrassLayer {...RED_GRASS} height={0.2} density={200} />
    </Terrain>,
    fromAbove(16),
  )
  const picture = await view.settle()
  const [left, top] = view.project([-5.5, 0, -5.5])
  const [right, bottom] = view.project([5.5, 0, 5.5])
  const drawn = picture.where(isPlant)
  expect(drawn.length).toBeGreaterThan(500)
  expect(drawn.filter(({ x, y }) => x < left || x > right || y < top || y > bottom)).toEqual([])
  expect(shareNear(view, picture, [0, 0, 0], isMagenta, 20)).toBeGreaterThan(0)
  expect(view.terrain.heightAt(5.1, 0)).toBeUndefined()
})

test.for([
  [
    'grey16-129.png',
    129,
    65535,
    [
      [0, 0, 50299],
      [64, 64, 43152],
      [32, 43, 31246],
    ],
  ],
  [
    'grey8-1024.png',
    1024,
    255,
    [
      [512, 512, 131],
      [256, 341, 82],
      [768, 896, 34],
    ],
  ],
])('the heightmap %s has its stored heights, and plants on it', async ([file, side, full, samples], context) => {
  skipWithoutSharedData(context)
  const view = await mountTerrain(
    <Terrain heightmap={`/shared/heightmaps/${file}`} size={side - 1} heightRange={[0, 50]} material={material}>
      <GrassLayer {...RED_GRASS} />
    </Terrain>,
  )
  const half = (side - 1) / 2
  // Smoothing may move a sample by less than half a step.
  for (const [column, row, value] of samples)
    expect((view.terrain.heightAt(column - half, row - half) * full) / 50).toBeCloseTo(value, 0)
  const ground = view.terrain.heightAt(0, 0)
  view.look([0.13, ground + 3, 0.37], [0, ground, -3])
  expect((await view.settle()).share(isRed)).toBeGreaterThan(0.1)
  expect(view.consoleErrors).toEqual([])
})

test('a layer takes its map from a URL or a texture, in the place of its area', async () => {
  const url = URL.createObjectURL(
    new Blob([
      encodePng({ width: 2, height: 2, colourType: 2, samples: [0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 255] }),
    ]),
  )
  const texture = new DataTexture(new Uint8Array([0, 255, 0, 255]), 1, 1)
  texture.needsUpdate = true
  const onDispose = vi.fn()
  texture.addEventListener('dispose', onDispose)
  const view = await mountTerrain(
    <Terrain height={0}>
      <TerrainLayer color="red" />
      <TerrainLayer map={url} areas={[{ center: [-4, 0], radius: 3 }]} />
      <TerrainLayer map={texture} areas={[{ center: [4, -3], radius: 2 }]} />
    </Terrain>,
    fromAbove(16),
  )
  const picture = await view.settle()
  expect(shareNear(view, picture, [-4, 0, 0], isBlue)).toBe(1)
  expect(shareNear(view, picture, [4, 0, -3], isGreen)).toBe(1)
  expect(shareNear(view, picture, [4, 0, 3], isRed)).toBe(1)
  view.unmount()
  expect(onDispose).not.toHaveBeenCalled()
})

test("a ground's own material is used untouched", async () => {
  const own = new MeshBasicMaterial({ color: 'lime' })
  const before = JSON.stringify(own)
  const view = await mountTerrain(<Terrain material={own} />)
  expect((await view.settle()).at(80, 85)).toEqual([0, 255, 0])
  expect(JSON.stringify(own)).toBe(before)
  expect(Object.hasOwn(own, 'onBeforeCompile')).toBe(false)
})
