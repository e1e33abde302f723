import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { createRandom } from '../../src/core/hash'
import { box, square, worldOf } from './support'

const seeds = Array.from({ length: 8 }, (_, seed) => seed)
const LAKE = { areas: [{ center: [0, 0], radius: 30 }] }
const slope = (x) => 0.25 * x
const even = (name, more?) => ({ name, type: 'reed', density: 1, population: { technique: 'grid' }, ...more })

/** The water at every `step` metres along a path. */
function along({ waterAt }, path, step = 0.9) {
  return path.slice(1).flatMap(([bx, bz], at) => {
    const [ax, az] = path[at]
    const count = Math.ceil(Math.hypot(bx - ax, bz - az) / step)
    return Array.from({ length: count }, (_, index) => ({
      ...waterAt(ax + ((bx - ax) * index) / count, az + ((bz - az) * index) / count),
      heading: [bx - ax, bz - az],
    }))
  })
}

function expectNeverRising(samples) {
  expect(samples.filter(({ depth }) => !(depth > 0))).toEqual([])
  expect(samples.filter(({ level }, at) => level > samples[at - 1]?.level + 1e-9)).toEqual([])
}

/** The greatest height of a wall of water: where a wet point lies next to a dry one that is lower than its level. */
function worstLeak({ waterAt, heightAt }, { minX, minZ, maxX, maxZ }) {
  let worst = 0
  for (let z = minZ + 0.13; z < maxZ; z += 1.7) {
    for (let x = minX + 0.07; x < maxX; x += 0.4) {
      if (!waterAt(x, z) === !waterAt(x + 0.4, z)) continue
      let [wet, dry] = waterAt(x, z) ? [x, x + 0.4] : [x + 0.4, x]
      while (Math.abs(wet - dry) > 1e-3) {
        const middle = (wet + dry) / 2
        if (waterAt(middle, z)) wet = middle
        else dry = middle
      }
      worst = Math.max(worst, waterAt(wet, z).level - heightAt(dry, z))
    }
  }
  return worst
}

function meander(random, from, to) {
  const mix = (axis, share) => from[axis] + (to[axis] - from[axis]) * share
  return Array.from({ length: 9 }, (_, at) =>
    [0, 1].map((axis) => mix(axis, at / 8) + (at % 8 ? 16 * (random() - 0.5) : 0)),
  )
}

test.each(seeds)('a river never rises, and ends at the level of its lake (seed %i)', (seed) => {
  const random = createRandom(seed)
  const path = meander(random, [250 * (random() - 0.5), -260], [0, 0])
  const lake = { ...LAKE, level: seed % 2 ? undefined : 6 * (random() - 0.5) }
  const landscape = createLandscape({
    seed,
    hills: { height: 25 },
    water: [{ path, width: 0.5 + 10 * random() }, lake],
  })
  const samples = along(landscape, path)
  expectNeverRising(samples)
  const { level, flow } = landscape.waterAt(0, 0)
  expect(flow).toEqual([0, 0])
  expect(samples.slice(-25).map((sample) => sample.level)).toEqual(Array(25).fill(lake.level ?? level))
  for (const { flow, heading } of samples.slice(0, 150))
    expect(flow[0] * heading[0] + flow[1] * heading[1]).toBeGreaterThan(0)
  expect(worstLeak(landscape, box(-40, -70, 40, 40))).toBeLessThan(0.01)
})

test.each(seeds.slice(0, 4))('tributaries join at one level, and reach the sea at its own (seed %i)', (seed) => {
  const random = createRandom(seed)
  const main = meander(random, [300, 0], [-60, 0])
  const side = meander(random, [100 + 150 * random(), 140], main[4])
  const water = [{ path: side, width: 3 }, { level: 1 }, { path: main, width: [4, 12] }]
  const landscape = createLandscape({ height: (x, z) => 0.1 * x + 3 * Math.sin(x / 17 + z / 23), water })
  for (const path of [main, side]) expectNeverRising(along(landscape, path))
  expect(along(landscape, side).at(-1).level).toBeCloseTo(landscape.waterAt(...main[4]).level, 6)
  expect(along(landscape, main).at(-1).level).toBe(1)
  // The river's banks do not run on into the sea.
  for (let z = -30; z < 30; z++) expect(landscape.waterAt(-55, z).level).toBe(1)
})

test('a river leaves a lake at its level', () => {
  const path = [
    [0, 0],
    [-200, 10],
  ]
  const landscape = createLandscape({ height: slope, water: [{ ...LAKE, level: 2 }, { path }] })
  const samples = along(landscape, path)
  expectNeverRising(samples)
  expect(samples[35].level).toBe(2)
  expect(samples.at(-1).level).toBeLessThan(-49)
})

test.each([undefined, -9, 0, 9])('a lake with the level %s digs its bed and holds its water on a slope', (level) => {
  const landscape = createLandscape({ height: slope, water: [{ ...LAKE, level, depth: 3 }] })
  const water = landscape.waterAt(0, 0)
  expect(water.depth).toBeCloseTo(3, 9)
  expect(water.level).toBeCloseTo(level ?? -5.65, 1)
  for (let angle = 0; angle < 6.3; angle += 0.1) {
    expect(landscape.waterAt(26 * Math.cos(angle), 26 * Math.sin(angle))?.level).toBe(water.level)
    expect(landscape.waterAt(30.5 * Math.cos(angle), 30.5 * Math.sin(angle))).toBeUndefined()
  }
  expect(worstLeak(landscape, square(36))).toBeLessThanOrEqual(0)
  expect(landscape.heightAt(-150, 0)).toBe(slope(-150))
})

test('a lake keeps its islands, and with no depth it leaves the ground alone', () => {
  const ring = (half) => [
    [-half, -half],
    [half, -half],
    [half, half],
    [-half, half],
  ]
  const areas = [{ polygon: ring(40), holes: [ring(8)] }]
  const dug = createLandscape({ height: 0, water: [{ areas, wander: 0 }] })
  expect([0, 7, 9, 39, 41].map((x) => dug.waterAt(x, 0) !== undefined)).toEqual([false, false, true, true, false])
  const filled = createLandscape({ height: slope, water: [{ areas, level: 0, depth: 0 }] })
  expect([-41, -20, 20].map((x) => filled.waterAt(x, 0)?.depth)).toEqual([undefined, 5, undefined])
})

test('a sea covers all that is below it, and goes on beyond the ground', () => {
  const { waterAt } = createLandscape({ height: slope, size: 100, water: [{ level: 2 }] })
  expect(waterAt(-8, 3)).toEqual({ level: 2, depth: 4, flow: [0, 0] })
  expect([waterAt(9, 3), waterAt(NaN, 0), createLandscape().waterAt(0, 0)]).toEqual([undefined, undefined, undefined])
  expect(waterAt(500, 0).depth).toBe(Infinity)
})

test('a road stays level beside a river, crosses it above the water, and lets none out', () => {
  const road = {
    path: [
      [-100, 12],
      [40, 12],
      [40, -60],
    ],
    width: 5,
    grade: true,
  }
  const water = [
    {
      path: [
        [100, 0],
        [-100, 0],
      ],
    },
  ]
  const landscape = createLandscape({ height: (x, z) => 0.05 * x - 0.3 * z, water, layers: [{ areas: [road] }] })
  expect(landscape.heightAt(-30, 14)).toBeCloseTo(landscape.heightAt(-30, 10), 1)
  expect(landscape.waterAt(40, 0)).toBeUndefined()
  expectNeverRising(
    along(landscape, [
      [25, 0],
      [-100, 0],
    ]),
  )
})

test.each([
  ['lake', [LAKE]],
  [
    'river',
    [
      {
        path: [
          [60, 0],
          [-60, 5],
        ],
        width: 9,
      },
    ],
  ],
  ['sea', [{ level: 0 }]],
])('land plants keep out of a %s, and the shore rule puts others in it', (_, water) => {
  const layers = [
    { plants: [even('land', { threshold: 1 }), even('shallows', { rule: { shore: [-0.5, 0] } })] },
    { rule: { shore: [-0.3, 0.4] }, hides: false, plants: [even('beach')] },
  ]
  const landscape = createLandscape({ height: (x) => 0.08 * x, water, layers })
  const depths = (name) =>
    landscape.plantsIn(name, square(45)).map(({ position: [x, , z] }) => landscape.waterAt(x, z)?.depth ?? 0)
  expect(depths('land').length).toBeGreaterThan(3000)
  expect(Math.max(...depths('land'))).toBe(0)
  expect(depths('shallows').length).toBeGreaterThan(50)
  expect(depths('shallows').filter((depth) => depth <= 0 || depth > 0.5)).toEqual([])
  expect(depths('beach').filter((depth) => depth === 0).length).toBeGreaterThan(50)
  expect(Math.max(...depths('beach'))).toBeCloseTo(0.28, 1)
  expect(depths('beach').length).toBeLessThan(2000)
})

test.each([[[]], [[{ areas: [{ center: [900, 0], radius: 9 }] }]]])(
  'far from water, the shore rule tries no site',
  (water) => {
    const world = worldOf({ water, layers: [{ plants: [even('reed', { rule: { shore: [-1, 1] } })] }] })
    world.planting('reed').forEachPlant(square(100), 1, () => expect.unreachable())
    expect(world.planting('reed').tried).toBe(0)
  },
)

test('water is saved in the JSON', () => {
  const landscape = createLandscape({
    seed: 2,
    water: [
      LAKE,
      {
        path: [
          [90, 90],
          [0, 0],
        ],
        color: 'teal',
      },
    ],
  })
  const copy = createLandscape(JSON.parse(JSON.stringify(landscape.toJSON())))
  expect(copy.waterAt(50, 50).depth).toBeGreaterThan(0)
  expect(copy.waterAt(50, 50)).toEqual(landscape.waterAt(50, 50))
})

test.each([
  [[{ level: '2' }], /water\[0\].level is "2": use a number/],
  [[null], /water\[0\] is null: use an object/],
  [[{ depth: 2 }], /depth is 2: a sea keeps the ground/],
  [
    [
      {
        path: [
          [0, 0],
          [9, 9],
        ],
        level: 2,
      },
    ],
    /level is 2: a river takes its level from the ground/,
  ],
  [[{ path: [[0, 0]] }], /path is \[\[0, 0\]\]: use an array of 2/],
  [
    [
      {
        path: [
          [0, 0],
          [1e7, 0],
        ],
      },
    ],
    /rivers are 10000 km long/,
  ],
  [[{ level: 0 }, { level: 2 }], /"sea" and "sea2" are both seas/],
  [[{ name: 'a' }, { ...LAKE, name: 'a' }], /two waters have the name "a"/],
  [
    [
      { ...LAKE, level: 0 },
      { areas: [{ center: [200, 0], radius: 9 }], level: 5 },
      {
        path: [
          [0, 0],
          [200, 0],
        ],
      },
    ],
    /river "river" would run uphill, from a lake at 0.00 m into one at 5.00 m/,
  ],
])('%j is refused', (water, message) => {
  expect(() => createLandscape({ water })).toThrow(message)
})
