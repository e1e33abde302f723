import { Matrix4, PerspectiveCamera, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { CullingFrustum } from '../../src/engine/view/CullingFrustum'
import { SLICES } from '../../src/features/foliage/far/occlusion/crownProfile'
import { OcclusionGrid, STEEPEST } from '../../src/features/foliage/far/occlusion/OcclusionGrid'
import { Bounds } from '../../src/streaming/Bounds'

const [EYE, HEIGHT, RADIUS, CROWN_BASE, OPACITY] = [1.75, 20, 4, 5, 0.7]
const UP = new Vector3(0, 1, 0)
/** A crown that is a cylinder, and no trunk. */
const slices = Float32Array.from({ length: 2 * SLICES }, (_, at) =>
  (at >> 1) / SLICES < CROWN_BASE / HEIGHT ? 0 : at % 2 ? OPACITY : 1,
)

function woodOf(seed) {
  const random = createRandom(seed)
  return Array.from({ length: 1800 }, () => new Vector3(300 * random() - 150, 0, 300 * random() - 150))
}

function gridOf(trees, yaw, pitch = 0) {
  const camera = new PerspectiveCamera(50, 16 / 9)
  camera.position.y = EYE
  camera.rotation.set(pitch, yaw, 0, 'YXZ')
  camera.updateMatrixWorld()
  const frustum = new CullingFrustum()
  frustum.update(camera, new Matrix4())
  const grid = Object.assign(new OcclusionGrid(), { tolerance: 0.02 })
  grid.aim(camera.position, frustum.planes)
  for (const tree of trees) grid.add({ ...tree, radius: RADIUS, height: HEIGHT, slices })
  grid.finish()
  return grid
}

const ahead = (yaw, distance) => new Vector3(0, 0, -distance).applyAxisAngle(UP, yaw)
const boxAt = ({ x, z }, reach = 3) =>
  Object.assign(new Bounds(), { minX: x - reach, maxX: x + reach, minZ: z - reach, maxZ: z + reach, high: HEIGHT })

/** The share of one ray to a point that passes every crown on the way. */
function shownAlong(trees, target, slope) {
  const way = target.clone().normalize()
  const crossed = trees.filter((tree) => {
    const run = tree.dot(way)
    const height = EYE + slope * run
    const isOnTheWay = run > 0 && run < target.length() && tree.lengthSq() - run ** 2 < RADIUS ** 2
    return isOnTheWay && height > CROWN_BASE && height < HEIGHT
  })
  return (1 - OPACITY) ** crossed.length
}

test.each([0, 1, 2, 3, 4, 5, 6, 7])('rays agree with what counts as hidden, in any direction (seed %i)', (seed) => {
  const [trees, yaw] = [woodOf(seed), (seed * Math.PI) / 4]
  const grid = gridOf(trees, yaw)
  for (const turn of [-0.5, 0, 0.5]) {
    const target = ahead(yaw + turn, 110)
    expect(grid.findHidden(boxAt(target))).toBe(true)
    const { from, to } = grid.hidden
    // The foot of the tree shows under the crowns.
    expect(from).toBeGreaterThan((CROWN_BASE - EYE) / 110)
    for (const slope of [from, Math.min(to, (HEIGHT - EYE) / 110)])
      expect(shownAlong(trees, target, slope)).toBeLessThan(0.1)
  }
})

test('the first row of a wood, and the end of a lane, are not hidden', () => {
  const trees = woodOf(1)
  const beyondClearing = trees.filter((tree) => tree.length() > 60)
  expect(gridOf(beyondClearing, 0).findHidden(boxAt(ahead(0, 62)))).toBe(false)
  const block = boxAt(ahead(0, 160), 32)
  const closed = gridOf(trees, 0)
  expect([closed.findHidden(block), closed.hidden.to]).toEqual([true, STEEPEST])
  const besideLane = trees.filter(({ x }) => Math.abs(x - 1) > RADIUS + 2.5)
  expect(gridOf(besideLane, 0).findHidden(block)).toBe(false)
})

test.each([-Math.PI / 2, 1.3])('a camera that is pitched by %d hides nothing', (pitch) => {
  expect(gridOf(woodOf(1), 0, pitch).findHidden(boxAt(ahead(0, 110)))).toBe(false)
})
