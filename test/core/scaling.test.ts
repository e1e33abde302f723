import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createLandscape } from '../../src/core'
import { createRandom } from '../../src/core/hash'
import { Shape } from '../../src/core/layers/Shape'
import { ShapeTree } from '../../src/core/layers/ShapeTree'
import { plantsIn } from '../../src/core/planting/plantsIn'
import { ease, mix } from '../../src/core/scalar'
import { Site } from '../../src/core/Site'
import { runJob } from '../../src/streaming/jobs/runJob'
import { box, POPULATIONS, printed, slabs, square, worldOf } from './support'

const ring = (x, z, radius, corners) =>
  Array.from({ length: corners }, (_, at) => {
    const reach = radius * (1 + 0.3 * Math.sin(at))
    return [x + reach * Math.cos((2 * Math.PI * at) / corners), z + reach * Math.sin((2 * Math.PI * at) / corners)]
  })

/** Overlapping areas of every kind, from tiny to larger than the scene. */
function jumble(seed) {
  const random = createRandom(seed)
  return Array.from({ length: 150 }, (_, index) => {
    const [x, z, size] = [random() * 120 - 60, random() * 120 - 60, 0.3 + 30 * random() ** 8]
    const edge = { feather: [0, 0.5, 4 * random()][index % 3], level: random() * 10 }
    if (index % 50 === 0) return { path: ring(x, z, 40, 200), width: 1 + random(), ...edge }
    if (index % 50 === 1) return { polygon: ring(x, z, 25, 90), holes: [ring(x, z, 6, 30)], ...edge }
    return index % 2 ? { center: [x, z], radius: size, ...edge } : { polygon: ring(x, z, size, 5), ...edge }
  })
}

describe.each([1, 2, 3])('indexed areas give what reading every area gives (seed %i)', (seed) => {
  const areas = jumble(seed)
  const shapes = areas.map((area) => Shape.fromArea(area))

  test('in heights', () => {
    const { ground } = worldOf({ height: 0, layers: [{ areas }] })
    const wrong = []
    for (let index = 0; index < 4900; index++) {
      const [x, z] = [(index % 70) * 3 - 105, Math.floor(index / 70) * 3 - 105]
      const expected = shapes.reduce((height, shape) => {
        const outside = -shape.depthAt(x, z) - Math.SQRT2
        if (outside <= 0) return shape.level
        return outside < shape.feather ? mix(shape.level, height, ease(outside / shape.feather)) : height
      }, 0)
      if (ground.sample(x, z) !== expected) wrong.push([x, z])
    }
    expect(wrong).toEqual([])
  })

  test.each([0, 0.7, 5])('in coverage, blurred by %d m', (blur) => {
    const [whole] = worldOf({ layers: [{ areas }] }).coverages
    const random = createRandom(seed)
    for (const region of [square(110), box(-7, 3, 25, 35), box(20, -21, 22, -19)]) {
      const clipped = whole.within(region, Math.max(blur, 1))
      const sites = Array.from({ length: 500 }, () =>
        Object.assign(new Site(), {
          x: mix(region.minX, region.maxX, random()),
          z: mix(region.minZ, region.maxZ, random()),
        }),
      )
      const expected = sites.map(({ x, z }) => Math.max(...shapes.map((shape) => shape.coverageAt(x, z, blur))))
      expect(sites.map((site) => clipped?.at(site, blur) ?? 0)).toEqual(expected)
      expect(sites.map((site) => whole.at(site, blur))).toEqual(expected)
    }
  })
})

/** Plots of 2 m, 12 m apart, in a square of that many. */
const plots = (count) =>
  Array.from({ length: count }, (_, index) => {
    const across = Math.sqrt(count)
    return ring(((index % across) - across / 2) * 12, (Math.floor(index / across) - across / 2) * 12, 1, 4)
  })
const road = (count) => Array.from({ length: count }, (_, at) => [2 * at - count, 9 * Math.sin((at - count / 2) / 9)])
const GRASS = { plants: [{ name: 'grass', kind: 'grass', density: 1 }] }
const levelled = (areas) => ({ layers: [GRASS, { color: 'red', areas: areas.map((area) => ({ ...area, level: 1 })) }] })

const TOWNS = {
  plots: (count) => levelled(plots(count).map((polygon) => ({ polygon }))),
  'points of a path': (count) => levelled([{ path: road(count), width: 3 }]),
  holes: (count) => levelled([{ polygon: ring(0, 0, 2000, 4), holes: plots(count) }]),
  clearings: (count) => ({ layers: [GRASS], clearings: plots(count).map((outline) => ({ outlines: [outline] })) }),
  'outlines of a clearing': (count) => ({ layers: [GRASS], clearings: [{ outlines: plots(count) }] }),
}
/** Each works on a square of 32 m that starts at `x`. */
const JOBS = {
  heights: (world, x) => Array.from({ length: 1024 }, (_, at) => world.ground.sample(x + (at % 32), at >> 5)),
  plants: (world, x) => plantsIn(world.planting('grass'), box(x, 0, x + 32, 32)),
  'a ground tile': (world, x) => runJob(world, { kind: 'ground', level: 0, i: x / 32, j: 0 }),
}

/** How many shapes and edges a job looks at, in a world whose index an earlier job nearby has begun. */
function shapeWork(description, job) {
  let work = 0
  const counting = (shape) => {
    for (const key of ['bounds', 'edges']) {
      const value = shape[key]
      Object.defineProperty(shape, key, { get: () => ((work += key === 'edges' ? value.length / 4 : 1), value) })
    }
    return shape
  }
  const restorers = [
    [Shape, 'fromArea'],
    [Shape, 'fromClearing'],
    [Shape.prototype, 'within'],
  ].map(([owner, name]) => {
    const original = owner[name]
    // Not a spy, which would record millions of calls.
    owner[name] = function (...parameters) {
      const shape = original.apply(this, parameters)
      return shape && counting(shape)
    }
    return () => (owner[name] = original)
  })
  try {
    const world = worldOf(description)
    job(world, 32)
    work = 0
    job(world, 64)
    return work
  } finally {
    for (const restore of restorers) restore()
  }
}

test.for(['plots', 'points of a path', 'holes'].flatMap((town) => Object.keys(JOBS).map((job) => [town, job])))(
  '10,000 %s cost about what 400 do, for %s',
  ([town, job]) => {
    const [few, many] = [400, 10_000].map((count) => shapeWork(TOWNS[town](count), JOBS[job]))
    expect(many).toBeGreaterThan(0)
    expect(many).toBeLessThanOrEqual(2 * few)
  },
)

test.for(Object.keys(TOWNS))('each texel of a coarse ground tile reads a few of 2,500 %s, not all', (town) => {
  const coarseTile = (world, x) => runJob(world, { kind: 'ground', level: 3, i: x / 32 - 2, j: 0 })
  const edgesPerTexel = shapeWork(TOWNS[town](2500), coarseTile) / 129 ** 2
  expect(edgesPerTexel).toBeGreaterThan(0)
  expect(edgesPerTexel).toBeLessThan(250)
})

test('a ground tile reads crowded plots once, however many grasses lie under them', () => {
  const areas = plots(2500).map((polygon) => ({ polygon: polygon.map(([x, z]) => [x / 4 + 64, z / 4]) }))
  const [bare, grassy] = [0, 3].map((count) => {
    const plants = Array(count).fill({ kind: 'grass', density: 1 })
    return shapeWork({ layers: [{ plants }, { color: 'red', areas }] }, JOBS['a ground tile'])
  })
  expect(bare).toBeGreaterThan(0)
  expect(grassy).toBeLessThan(1.2 * bare)
})

test.for(['plots', 'clearings'])('an edit beside 2,500 %s does not index them again', (town) => {
  const landscape = createLandscape(TOWNS[town](2500))
  const indexed = vi.spyOn(ShapeTree.prototype, 'addRow')
  onTestFinished(() => indexed.mockRestore())
  landscape.paint({ mode: 'raise', at: [6, 6], radius: 2 })
  expect(landscape.plantsIn('grass', square(8)).length).toBeGreaterThan(100)
  expect(indexed.mock.calls.length).toBeLessThan(100)
})

describe('sparse trees that avoid a dense plant', () => {
  const forest = (dense, ground = {}) => ({
    ...ground,
    layers: [
      {
        plants: [
          { name: 'rock', density: 0.3, footprint: 0.4 },
          { name: 'dense', density: 12, footprint: 0.12, scale: [0.5, 1.5], ...dense },
          { name: 'tree', density: 0.05, avoid: 'dense' },
        ],
      },
    ],
  })

  test.for([
    ...Object.entries(POPULATIONS).map(([name, population]) => [name, { population }]),
    ['spaced', { minSpacing: 0.25 }],
    ['avoiding another', { avoid: 'rock', footprint: 0.2 }],
    ['overlapping', { footprint: 0.5, population: POPULATIONS.cluster }],
    [
      'on a surface',
      {},
      slabs([
        [-30, -30, 30, 30, 0],
        [-20, -20, 20, 20, 0.1],
      ]),
    ],
  ])('stand exactly where its footprints are not: %s', ([name, dense, surface]) => {
    const density = name === 'rows' ? 5 : 12
    const description = forest({ ...dense, density, ...(name === 'points' && { footprint: 0.4 }) })
    const world = worldOf(description, surface)
    const { footprint } = world.planting('dense').plan
    const obstacles = plantsIn(world.planting('dense'), square(26))
    const alone = { layers: [{ plants: [{ name: 'tree', density: 0.05 }] }] }
    const all = plantsIn(worldOf(alone, surface).planting('tree'), square(25))
    const gap = ({ position: a }, { position: b }) => Math.hypot(a[0] - b[0], surface ? a[1] - b[1] : 0, a[2] - b[2])
    const free = all.filter((tree) => obstacles.every((other) => gap(tree, other) >= footprint * other.scale))
    expect(free.length).toBeGreaterThan(5)
    expect(free.length).toBeLessThan(all.length - 5)
    expect(printed(plantsIn(world.planting('tree'), square(25)))).toEqual(printed(free))
  })

  test.for([0.03, 0.12, 2])('try at most ten of its candidates each, at a footprint of %d m', (footprint) => {
    const world = worldOf(forest({ density: 100, footprint }, { height: 0 }))
    plantsIn(world.planting('tree'), square(40))
    expect(world.planting('tree').tried).toBeGreaterThan(300)
    expect(world.planting('dense').tried).toBeLessThanOrEqual(10 * world.planting('tree').tried)
  })
})

test('dense grass that avoids sparse rocks places each rock once', () => {
  const plants = [
    { name: 'rock', density: 0.3, footprint: 0.4 },
    { name: 'grass', density: 30, avoid: 'rock' },
  ]
  const world = worldOf({ height: 0, layers: [{ plants }] })
  plantsIn(world.planting('grass'), square(10))
  expect(world.planting('rock').tried / (0.3 * 20.8 ** 2)).toBeCloseTo(1, 0.7)
})
