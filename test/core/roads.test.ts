import { describe, expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { provideEarthworks } from '../../src/core/earthworks/provideEarthworks'
import { Mosaic } from '../../src/core/ground/Mosaic'
import { createRandom } from '../../src/core/hash'
import { provideCode } from '../../src/core/optionalCode'
import { makePlan } from '../../src/core/plan/makePlan'
import { Site } from '../../src/core/Site'
import { World } from '../../src/core/World'
import { box } from './support'

const tan = (degrees) => Math.tan((degrees * Math.PI) / 180)
/** A plane that rises at 30° in the direction of `angle`. */
const hill = (angle) => (x, z) => tan(30) * (x * Math.cos(angle) + z * Math.sin(angle))
const withRoads = (ground, ...roads) => createLandscape({ ...ground, layers: roads.map((road) => ({ areas: [road] })) })

/** The steepest slopes over half a metre across and along a road, anywhere on it, and its sharpest kink over 2 m. */
function survey({ heightAt }, { path, width }) {
  const worst = { across: 0, along: 0, kink: 0 }
  for (let at = 1; at < path.length; at++) {
    const [ax, az, bx, bz] = [path[at - 1][0], path[at - 1].at(-1), path[at][0], path[at].at(-1)]
    const length = Math.hypot(bx - ax, bz - az)
    const [dx, dz] = [(bx - ax) / length, (bz - az) / length]
    const on = (along, across) => heightAt(ax + dx * along + dz * across, az + dz * along - dx * across)
    for (let along = 0; along <= length; along += 0.7) {
      for (const across of [0.25 - width / 2, 0, width / 2 - 0.25]) {
        worst.across = Math.max(worst.across, 2 * Math.abs(on(along, across + 0.25) - on(along, across - 0.25)))
        worst.along = Math.max(worst.along, 2 * Math.abs(on(along + 0.25, across) - on(along - 0.25, across)))
      }
      if (along > 2 && along < length - 2)
        worst.kink = Math.max(worst.kink, Math.abs(on(along + 2, 0) - 2 * on(along, 0) + on(along - 2, 0)) / 2)
    }
  }
  return worst
}

function expectDrivable(landscape, road) {
  const { across, along, kink } = survey(landscape, road)
  expect.soft(across, 'crossfall').toBeLessThan(0.03)
  expect.soft(along, 'slope').toBeLessThanOrEqual(tan(road.grade.maxSlope ?? 10))
  expect.soft(kink, 'change of slope').toBeLessThan(0.1)
}

/** Legs of `length` metres that turn by up to `turn` radians. */
function wander(random, count, length, turn) {
  let [x, z, heading] = [random() * 9, random() * 9, random() * 7]
  return Array.from({ length: count }, () => {
    heading += (2 * random() - 1) * turn
    const step = length * (0.5 + random())
    return [(x += step * Math.cos(heading)), (z += step * Math.sin(heading))]
  })
}

const SHAPES = {
  corners: (random) => wander(random, 6, 40, 1.6),
  hairpins: (random) => Array.from({ length: 5 }, (_, at) => [(at % 2) * 70 + 9 * random(), at * 12 + 6 * random()]),
  curves: (random) => wander(random, 50, 4, 0.35),
  'a tangle': (random) => wander(random, 12, 20, 3),
}
const seeds = Array.from({ length: 6 }, (_, seed) => seed)

describe.each(Object.keys(SHAPES))('a road of %s', (shape) => {
  test.each(seeds)('is level across and within its slope on a 30° hill (seed %i)', (seed) => {
    const random = createRandom(seed)
    const grade = seed % 2 ? { maxSlope: 4 + 12 * random() } : true
    const road = { path: SHAPES[shape](random), width: 2 + 7 * random(), grade }
    expectDrivable(withRoads({ height: hill(7 * random()) }, road), road)
  })
})

test.each(seeds)('roads of different layers meet cleanly (seed %i)', (seed) => {
  const random = createRandom(seed + 100)
  const angle = 0.4 + 2.3 * random()
  const toward = (metres, from = 0) => [from + metres * Math.cos(angle), metres * Math.sin(angle)]
  const main = {
    path: [
      [-90, 0],
      [90, 0],
    ],
    width: 7,
    grade: true,
  }
  const roads = [
    main,
    { ...main, width: 4 },
    { path: [toward(-60, -40), toward(60, -40)], width: 5, grade: { maxSlope: 6 } },
    { path: [toward(0, 40), toward(70, 40)], width: 2, grade: true },
    {
      path: [
        [90, 0],
        [150, 20],
      ],
      width: 5,
      grade: true,
    },
  ]
  const landscape = withRoads({ height: hill(7 * random()) }, ...roads)
  for (const road of roads) expectDrivable(landscape, road)
})

const samples = Float32Array.from(
  { length: 65 * 65 },
  (_, at) => 0.5 + 0.5 * Math.sin(at / 650) * Math.cos((at % 65) / 7),
)
test.each([
  ['hills', { seed: 3, hills: { height: 40 } }],
  ['mountains', { mountains: { height: 300, scale: 400 } }],
  ['a coarse heightmap', { heightmap: { data: samples, width: 65, height: 65 }, size: 512, heightRange: [0, 90] }],
  ['fine cells', { hills: { height: 30, scale: 60 }, cellSize: 0.25 }],
])('a road is drivable on %s, and its colliders and plants agree', (_, ground) => {
  const road = {
    path: [
      [-200, -150],
      [-20, -90],
      [-60, 40],
      [190, 170],
    ],
    width: 6,
    grade: true,
  }
  const landscape = createLandscape({
    ...ground,
    layers: [{ areas: [road], plants: [{ name: 'p', density: 2, type: 'fern', population: { technique: 'grid' } }] }],
  })
  expectDrivable(landscape, road)
  const region = box(-50, -30, -30, -10)
  const plants = landscape.plantsIn('p', region)
  expect(plants.length).toBeGreaterThan(20)
  for (const { position } of plants) expect(position[1]).toBe(landscape.heightAt(position[0], position[2]))
  const [vertices] = landscape.trimesh(region).args
  for (let at = 0; at < vertices.length; at += 33)
    expect(vertices[at + 1]).toBeCloseTo(landscape.heightAt(vertices[at], vertices[at + 2]), 3)
  expect(createLandscape(JSON.parse(JSON.stringify(landscape.toJSON()))).heightAt(-41, -22)).toBe(
    landscape.heightAt(-41, -22),
  )
})

test('a road that can follow the ground does, and starts and ends on it', () => {
  const height = (x) => 2 * Math.sin(x / 40)
  const { heightAt } = withRoads(
    { height },
    {
      path: [
        [0, 0],
        [300, 0],
      ],
      width: 5,
      grade: true,
    },
  )
  for (let x = 0; x <= 300; x += 10) expect(Math.abs(heightAt(x, 0) - height(x))).toBeLessThan(x % 300 ? 0.1 : 1e-4)
})

test('points carry their own heights, with an even climb between two of them', () => {
  const road = {
    path: [
      [0, 5, 0],
      [100, 15, 0],
      [160, 0],
      [260, -4, 0],
    ],
    width: 5,
    grade: true,
  }
  const landscape = withRoads({ height: 0 }, road)
  for (const [x, y] of [
    [0, 5],
    [50, 10],
    [100, 15],
    [260, -4],
  ])
    expect(landscape.heightAt(x, 1)).toBeCloseTo(y, 1)
  expectDrivable(landscape, road)
  const atLimit = withRoads(
    { height: 0 },
    {
      path: [
        [0, 0, 0],
        [100, 100 * tan(10), 0],
      ],
      width: 5,
      grade: true,
    },
  )
  expect(atLimit.heightAt(50, 0)).toBeCloseTo(50 * tan(10), 3)
})

test('the bank is as wide as asked, whatever the feather', () => {
  const heights = (more) => {
    const { heightAt } = withRoads(
      { height: 0 },
      {
        path: [
          [-50, 4, 0],
          [50, 4, 0],
        ],
        width: 4,
        grade: true,
        ...more,
      },
    )
    return Array.from({ length: 30 }, (_, z) => heightAt(0, z))
  }
  expect(heights({ feather: 0 })).toEqual(heights({ feather: 9 }))
  expect([4, 20].map((bank) => heights({ bank }).indexOf(0))).toEqual([8, 24])
  const banked = heights({})
  expect(Math.max(...banked.slice(1).map((height, z) => banked[z] - height))).toBeLessThan(tan(30))
})

test('a road meets a levelled area at its level, and leaves it flat', () => {
  const road = {
    path: [
      [0, 0],
      [0, 150],
    ],
    width: 4,
    grade: true,
  }
  const landscape = withRoads({ height: hill(0) }, { center: [0, 0], radius: 15, level: 3, feather: 8 }, road)
  for (let x = -14; x <= 14; x += 2) expect(landscape.heightAt(x, 4)).toBeCloseTo(3, 3)
  expectDrivable(landscape, road)
})

test.each([
  [
    {
      path: [
        [0, 0, 0],
        [50, 30, 0],
      ],
    },
    /path\[1\] of areas\[0\] of the layer "layer" is at 30 m.*8\.81 m.*maxSlope of 10°/,
  ],
  [
    {
      path: [
        [0, 0, 0],
        [0, 3, 0],
      ],
    },
    /path\[1\].* is at 3 m/,
  ],
  [
    {
      path: [
        [0, 0],
        [1e7, 0],
      ],
    },
    /roads are 10000 km long/,
  ],
  [
    {
      path: [
        [0, 0],
        [0, NaN, 9],
      ],
    },
    /path\[1\]\[1\] is NaN/,
  ],
  [{ grade: { maxSlope: 80 } }, /grade.maxSlope is 80: use a number from 0 to 45/],
  [{ grade: 10 }, /grade is 10: use true or \{ maxSlope \}/],
  [{ level: 2 }, /level is 2: it is not a known field/],
])('%j is refused', (more, message) => {
  expect(() =>
    withRoads(
      { height: 0 },
      {
        path: [
          [0, 0],
          [9, 0],
        ],
        width: 4,
        grade: true,
        ...more,
      },
    ),
  ).toThrow(message)
})

test('one point, repeated points and a closed loop are roads too', () => {
  for (const path of [
    [[3, 3]],
    [
      [0, 0],
      [0, 0],
      [30, 0],
      [30, 0],
    ],
    [
      [0, 0],
      [40, 0],
      [40, 40],
      [0, 40],
      [0, 0],
    ],
  ]) {
    const { heightAt } = withRoads({ height: hill(1) }, { path, width: 5, grade: true })
    const [x, z] = path[0]
    expect(Math.abs(heightAt(x, z + 2) - heightAt(x, z - 2))).toBeLessThan(0.12)
  }
})

test('a road is drivable on elevation tiles', () => {
  provideEarthworks()
  provideCode({ Mosaic })
  const data = Float32Array.from({ length: 32 * 32 }, (_, at) => 3e6 * Math.sin(at / 50))
  const elevation = { tileSize: 32, tiles: [{ zoom: 0, x: 0, y: 0, data }], originTiles: [] }
  const road = {
    path: [
      [-200, -150],
      [-20, -90],
      [-60, 140],
    ],
    width: 6,
    grade: { maxSlope: 5 },
  }
  const description = { tiles: { origin: [7, 46], maxZoom: 18 }, layers: [{ areas: [road] }] }
  const heightsOf = (description) => {
    const { plan, assets } = makePlan(description, { masks: new Map(), elevation })
    const { ground } = new World(plan, assets)
    const site = new Site()
    return { heightAt: (x, z) => (ground.locate(Object.assign(site, { x, z })), site.y) }
  }
  expect(survey(heightsOf({ tiles: description.tiles }), road).across).toBeGreaterThan(0.2)
  expectDrivable(heightsOf(description), road)
})
