import { expect, test } from 'vitest'
import { DrawnGround } from '../../src/streaming/DrawnGround'
import { GroundTree } from '../../src/streaming/GroundTree'
import { runJob } from '../../src/streaming/jobs/runJob'
import { Viewpoint } from '../../src/streaming/Viewpoint'
import { square, worldOf } from '../core/support'

const tileOf = (description, level, i = 0, j = 0) => runJob(worldOf(description), { kind: 'ground', level, i, j })

test('as the viewer comes near, rough ground gains its detail in steps of less than a pixel', () => {
  const world = worldOf({ height: (x, z) => 9 * Math.sin(x / 7) * Math.cos(z / 9), size: 256 })
  const tree = new GroundTree(world)
  const view = Object.assign(new Viewpoint(), { viewDistance: 2000 })
  const ground = new DrawnGround()
  const roots = Array.from({ length: 200 }, (_, at) => ({ x: ((at * 37.3) % 250) - 125, y: NaN, z: at * 1.25 - 125 }))
  const levels = new Set()
  let [greatestStep, firstHeights] = [0, undefined]
  for (view.z = 500; view.z > 150; view.z -= 0.5) {
    for (tree.select(view); tree.pending.length > 0; tree.select(view)) {
      for (const tile of tree.pending) {
        const data = runJob(world, tree.jobFor(tile))
        tile.resident = { data, signature: tile.wanted, low: data.low, high: data.high, bytes: 0 }
      }
    }
    ground.update(tree.drawn)
    ground.narrowTo(square(128))
    for (const tile of tree.drawn) levels.add(tile.level)
    for (const root of roots) {
      const before = root.y
      ground.snap(root)
      const pixels = (579 * Math.abs(root.y - before)) / Math.hypot(root.x, root.z - view.z)
      if (pixels > greatestStep) greatestStep = pixels
    }
    firstHeights ??= roots.map(({ y }) => y)
  }
  expect(levels.size).toBeGreaterThan(2)
  expect(Math.max(...roots.map(({ y }, at) => Math.abs(y - firstHeights[at])))).toBeGreaterThan(1.5)
  expect(greatestStep).toBeLessThan(1)
})

test('slope rules on a coarse tile see a bank that lies between two of its vertices', () => {
  const bank = (x) => 0.2 * Math.max(0, 4 - Math.abs(x - 100))
  const { cover, coverSize, positions } = tileOf(
    { height: bank, layers: [{ color: 'red', rule: { slope: [7, 90] } }] },
    3,
  )
  expect(positions.filter((_, at) => at < 33 * 33 * 3 && at % 3 === 1).every((y) => y === 0)).toBe(true)
  expect([90, 98, 102, 110].map((x) => cover[(5 * coverSize + x / 2) * 4])).toEqual([0, 255, 255, 0])
})

test('flat and tilted ground have two triangles and no relief map, and only rough ground has the finer mesh', () => {
  for (const height of [3, (x, z) => 0.3 * x - 0.1 * z])
    expect(tileOf({ height }, 2)).toMatchObject({ columns: 2, relief: { length: 0 } })
  expect(tileOf({}, 3)).toMatchObject({ columns: 33, reliefColumns: 129 })
  expect(tileOf({ mountains: true }, 6, -1, -2)).toMatchObject({ columns: 65, reliefColumns: 129 })
})
