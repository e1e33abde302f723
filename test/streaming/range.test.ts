import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { Bounds } from '../../src/streaming/Bounds'
import { LodMetrics } from '../../src/streaming/LodMetrics'
import { Viewpoint } from '../../src/streaming/Viewpoint'

const REACH = { reach: 100 }
const viewWith = (biasX, biasZ) => Object.assign(new Viewpoint(), { biasX, biasZ })
const rangeOf = (view, bounds) => new LodMetrics().measureRange(bounds, view, REACH).range
const rangeAt = (view, x, z) => rangeOf(view, new Bounds().setFromPoint({ x, y: 0, z }))

test.for([0, 0.5, 0.9])('with a bias of %d, the range runs from 0 at the viewer to 1 on the shifted circle', (bias) => {
  const view = viewWith(0, -bias)
  expect(rangeAt(view, 0, 0)).toBe(0)
  for (let turn = 0; turn < 6.3; turn += 0.3) {
    const [x, z] = [100 * Math.cos(turn), 100 * (Math.sin(turn) - bias)]
    for (const share of [0.1, 1]) expect(rangeAt(view, share * x, share * z)).toBeCloseTo(share, 3)
  }
})

test.for([1, 2, 3])("a box's range is never above that of a point in it (seed %i)", (seed) => {
  const random = createRandom(seed)
  for (let run = 0; run < 200; run++) {
    const turn = 7 * random()
    const view = viewWith(0.9 * Math.cos(turn), 0.9 * Math.sin(turn))
    const [minX, minZ, side] = [200 * random() - 130, 200 * random() - 130, 60 * random()]
    const region = { minX, minZ, maxX: minX + side, maxZ: minZ + side }
    const inside = Array.from({ length: 20 }, () => rangeAt(view, minX + side * random(), minZ + side * random()))
    expect(rangeOf(view, new Bounds().setFromBox({ region, low: 0, high: 0 }))).toBeLessThanOrEqual(Math.min(...inside))
  }
})
