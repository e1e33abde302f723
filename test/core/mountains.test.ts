import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { CachedSpline } from '../../src/core/ground/CachedSpline'
import { createMountains } from '../../src/core/ground/mountains'
import { createRandom } from '../../src/core/hash'
import { square, worldOf } from './support'

const PLACES = [
  [12.5, -7.25],
  [700, -1300],
  [-816, -4132],
  [52_345, 81_234],
]
const heightsOf = (description) => PLACES.map(([x, z]) => createLandscape(description).heightAt(x, z))

test('mountains keep their heights to the last bit', () => {
  expect([0, 1].map((seed) => heightsOf({ mountains: true, seed }))).toMatchInlineSnapshot(`
    [
      [
        0.5316082968560333,
        36.72477926212025,
        1254.464081359831,
        15.63924212750475,
      ],
      [
        0.4609482000450871,
        53.35169471012635,
        1479.429676323937,
        190.76891175833833,
      ],
    ]
  `)
})

test.for([0, 1, 2, 3, 4, 5, -7, 0.5])('seed %d starts in a meadow, with a peak in view along −Z', (seed) => {
  const land = createLandscape({ mountains: true, seed })
  expect(land.heightAt(0, 0)).toBe(0)
  for (let at = 0; at < 25; at++) {
    const [x, z] = [(at % 5) * 30 - 60, Math.floor(at / 5) * 30 - 60]
    expect(land.normalAt(x, z)[1]).toBeGreaterThan(0.96)
  }
  let skyline = { rise: 0, height: 0 }
  for (const heading of [-0.2, -0.1, 0, 0.1, 0.2]) {
    for (let distance = 80; distance < 5000; distance += 80) {
      const height = land.heightAt(heading * distance, -distance)
      if (height / distance > skyline.rise) skyline = { rise: height / distance, height }
    }
  }
  expect(skyline.height).toBeGreaterThan(700)
  // The summit fits in a level picture that is 50° high.
  expect(skyline.rise).toBeLessThan(0.46)
})

test('a height does not depend on what was asked before', () => {
  const random = createRandom(3)
  // Steps of 2,048 m make places share the caches' slots.
  const spot = () => Math.floor(random() * 12) * 2048 + Math.floor(random() * 40)
  const places = Array.from({ length: 400 }, () => [spot(), spot()])
  const read = (order) => {
    const heightAt = createMountains(5, 1200, 3000)
    return order.map(([x, z]) => heightAt(x, z))
  }
  expect(read(places.toReversed()).toReversed()).toEqual(read(places))
})

test('a cached spline is exact on a parabola, and works out each node once', () => {
  let calls = 0
  const spline = new CachedSpline(16, (i, j) => (calls++, i * i - 2 * j + i * j))
  for (let z = -4; z < 4; z += 0.25)
    for (let x = -4; x < 4; x += 0.25) expect(spline.at(x, z)).toBeCloseTo(x * x - 2 * z + x * z, 9)
  expect(calls).toBe(11 * 11)
})

test('height and scale stretch the mountains', () => {
  const half = createLandscape({ mountains: { height: 300, scale: 1500 }, seed: 1 })
  expect(half.heightAt(-408, -2066)).toBeCloseTo(heightsOf({ mountains: true, seed: 1 })[2] / 4, 6)
})

test('mountains go through JSON with their plants, and false is the default ground', () => {
  const layers = [{ plants: [{ type: 'fern', rule: { curvature: [-Infinity, 0], aspect: [0, 200] } }] }]
  const land = createLandscape({ mountains: { scale: 900 }, seed: 4, layers })
  const copy = createLandscape(JSON.parse(JSON.stringify(land.toJSON())))
  expect(land.plantsIn('fern', square(40)).length).toBeGreaterThan(10)
  expect(copy.plantsIn('fern', square(40))).toEqual(land.plantsIn('fern', square(40)))
  expect(heightsOf({ mountains: false })).toEqual(heightsOf({}))
  expect(heightsOf({ mountains: false, height: 2 })).toEqual([2, 2, 2, 2])
})

test('placing a plant on steep mountains tries about two candidates', () => {
  const trees = worldOf({ mountains: true, layers: [{ plants: [{ name: 'p', kind: 'scatter' }] }] }).planting('p')
  let count = 0
  trees.forEachPlant({ minX: -600, minZ: -3400, maxX: -400, maxZ: -3200 }, 0.02, () => count++)
  expect(trees.tried).toBeLessThan(2 * count)
})

test.for([
  [{ mountains: true, hills: {} }, 'hills and mountains each describe the ground'],
  [{ mountains: true, datum: 3 }, 'datum does not apply when the ground is given by mountains'],
  [{ mountains: { scale: 0 } }, 'mountains.scale is 0: use a number from 1'],
  [{ mountains: 'yes' }, 'mountains is "yes": use true, or an object with height and scale'],
])('%j is refused', ([description, message]) => {
  expect(() => createLandscape(description)).toThrow(message)
})
