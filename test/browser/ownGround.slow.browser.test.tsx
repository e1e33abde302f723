import { GrassLayer, Terrain, TerrainLayer } from 'sward'
import { DataTexture, MeshStandardMaterial, SRGBColorSpace } from 'three'
import { expect, test, vi } from 'vitest'
import { SlicedBuilder } from '../../src/streaming/builders/SlicedBuilder'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isRed, not } from '../support/Picture'
import { named, sheet, siteOf } from '../surface/sites'
import { shareNear } from './keys'

const own = new MeshStandardMaterial({ color: 'blue' })
const BED = { center: [4, 0], radius: 2, feather: 0 }
const isBare = ([, green, blue]) => blue > green

function lookDown(view, height, x = 0, fov = 50) {
  Object.assign(view.camera, { fov }).updateProjectionMatrix()
  view.look([x + 0.013, height, 0.037], [x + 0.013, 0, 0.036])
}

/** The share of the points on a circle around the bed that show the user's own material. */
function bareOnCircle(view, picture, radius) {
  const points = Array.from({ length: 60 }, (_, at) => [4 + radius * Math.cos(at), 0, radius * Math.sin(at)])
  return points.filter((point) => isBare(picture.at(...view.project(point)))).length / points.length
}

test("a lawn on the user's own ground is closed and crisp, near and far, and their material is not touched", async () => {
  const before = JSON.stringify(own)
  const onMainThread = vi.spyOn(SlicedBuilder.prototype, 'build')
  const lawn = (ground) => (ref) => (
    <>
      {ground.surface && <primitive object={ground.surface} />}
      <Terrain {...ground} ref={ref}>
        <GrassLayer preset="lawn" density={300} fadeDistance={3} />
        <TerrainLayer areas={[BED]} />
      </Terrain>
    </>
  )
  const view = await mountTerrain(() => null, { size: [96, 96] })
  const surfaces = [1, 60].map((cells) => ({ surface: named('', sheet(24, 24, [0, 0, 0], cells), own) }))
  for (const ground of [...surfaces, { height: 0, size: 24, material: own }]) {
    await view.update(lawn(ground))
    lookDown(view, 1)
    expect((await view.settle()).share(isBare)).toBe(0)
    lookDown(view, 50, 4, 7)
    const picture = await view.settle()
    expect([1.9, 2.1].map((radius) => bareOnCircle(view, picture, radius))).toEqual([1, 0])
    expect(picture.share(([red, green, blue]) => green > red && red > blue, { right: 0.12 })).toBe(1)
  }
  expect(onMainThread).not.toHaveBeenCalled()
  expect([JSON.stringify(own), Object.hasOwn(own, 'onBeforeCompile')]).toEqual([before, false])
  expect(view.consoleErrors).toEqual([])
})

test('layers colour the meshes that they are on: under a bridge, on a wall, and never through a path', async () => {
  const site = siteOf(
    named('lawn', sheet(12, 12), own),
    named('path', sheet(2, 12, [0, 0.005, 0]), own),
    named('bridge', sheet(12, 4, [0, 3, 0]), own),
    named(
      'wall',
      sheet(12, 3)
        .rotateX(Math.PI / 2)
        .translate(0, 1.5, -6),
      own,
    ),
  )
  const red = new DataTexture(Uint8Array.of(255, 0, 0, 255), 1, 1)
  Object.assign(red, { colorSpace: SRGBColorSpace, needsUpdate: true })
  const view = await mountTerrain(
    (ref) => (
      <>
        <primitive object={site} />
        <Terrain surface={site} ref={ref}>
          <TerrainLayer on="lawn" color="lime" />
          <TerrainLayer on={['wall', 'bridge']} map={red} rule={{ height: [1.5, 9] }} />
          <GrassLayer on="wall" density={0} />
        </Terrain>
      </>
    ),
    { size: [128, 96], eye: [0.13, 6, 14], target: [0, 0, 0] },
  )
  const picture = await view.settle()
  const shows = (point, matches) => shareNear(view, picture, point, matches, 1)
  expect([shows([3, 0, 0], isGreen), shows([0, 0, 4], isBlue), shows([3, 3, 0], isRed)]).toEqual([1, 1, 1])
  view.look([0.13, 1.5, 0], [0, 1.5, -6])
  const wall = await view.settle()
  expect([1.3, 1.7].map((y) => isRed(wall.at(...view.project([2, y, -6]))))).toEqual([false, true])
  expect(view.consoleErrors).toEqual([])
})

test("a grass's colorMap colours the surface under it", async () => {
  const image = new DataTexture(Uint8Array.of(255, 0, 0, 255), 1, 1)
  image.needsUpdate = true
  const view = await mountTerrain(
    <Terrain surface={named('', sheet(24, 24), own)}>
      <GrassLayer colorMap={image} fadeDistance={1} />
    </Terrain>,
    { size: [16, 16], eye: [0.13, 12, 2], target: [0, 0, 0] },
  )
  expect((await view.settle()).share(not(isRed))).toBe(0)
})

test('a stripe is light from one end, dark from the other and like its neighbour from the side, near and far', async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={12}>
      <GrassLayer preset="lawn" density={300} patchiness={0} fadeDistance={20} stripes={{ width: 2, angle: 90 }} />
    </Terrain>,
    { size: [64, 64] },
  )
  /** How much brighter the stripe at z = 1 is than that at z = −1. */
  async function contrastFrom(x, z, distance) {
    Object.assign(view.camera, { fov: 300 / distance }).updateProjectionMatrix()
    view.look([x * distance + 0.013, distance / 2, z * distance + 0.037], [0, 0, 0])
    const picture = await view.settle()
    const [first, second] = [1, -1].map((stripe) => {
      const [left, top] = view.project([0, 0, stripe]).map((pixel) => pixel / 64 - 0.04)
      return picture.brightness(undefined, { left, top, right: left + 0.08, bottom: top + 0.08 })
    })
    return Math.log(first / second)
  }
  for (const distance of [5, 40]) {
    const [ahead, behind] = [await contrastFrom(1, 0, distance), await contrastFrom(-1, 0, distance)]
    expect(ahead * behind).toBeLessThan(-0.04)
    expect(Math.abs(await contrastFrom(0, 1, distance))).toBeLessThan(0.12)
  }
})
