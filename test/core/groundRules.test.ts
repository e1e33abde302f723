import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { Site } from '../../src/core/Site'
import { runJob } from '../../src/streaming/jobs/runJob'
import { box, place, printed, square, surfaceOf, worldOf } from './support'

/** Crests lie at x = 0, ±100 and so on, with hollows between them. */
const waves = (x) => 6 * Math.cos((x * Math.PI) / 50)
const cone = (x, z) => -0.5 * Math.hypot(x, z)

function coverageOf(rule, ground, surface = undefined) {
  const world = worldOf({ ...ground, layers: [{ rule }] }, surface)
  return (x, z) => {
    const site = Object.assign(new Site(), { x, z })
    expect(world.ground.locate(site)).toBe(true)
    return world.coverages[0].at(site)
  }
}

function wavySurface() {
  const strip = (x) => [x, -90, x + 5, -90, x, 90, x + 5, 90, x, 90, x + 5, -90]
  const corners = Array.from({ length: 80 }, (_, at) => strip(at * 5 - 200)).flat()
  const positions = corners.flatMap((value, at) => (at % 2 ? [value] : [value, waves(value)]))
  return surfaceOf(
    positions,
    positions.map((_, at) => Number(at % 3 === 1)),
  )
}

const samples = {
  data: Float32Array.from({ length: 81 * 81 }, (_, at) => waves((at % 81) * 5 - 200)),
  width: 81,
  height: 81,
}

test.for([
  ['a function', { height: waves }],
  ['a heightmap', { heightmap: samples, size: 400 }],
  ['a surface', {}, wavySurface],
])('curvature finds the hollows and crests of %s', ([, ground, surface]) => {
  const along = (curvature) => [0, 25, 50, 100].map((x) => coverageOf({ curvature }, ground, surface?.())(x, 3))
  expect(along([-Infinity, -1])).toEqual([0, 0, 1, 0])
  expect(along([1, Infinity])).toEqual([1, 0, 0, 1])
})

test('curvature is in metres above the ground a scale away, and blends over its feather', () => {
  // On this dome, the ground 20 m from any place averages 4 m lower.
  const dome = { height: (x, z) => -0.01 * (x * x + z * z) }
  expect(coverageOf({ curvature: [3.6, 4.4] }, dome)(31, -8)).toBe(1)
  expect(coverageOf({ curvature: [0.9, 1.1], scale: 10 }, dome)(31, -8)).toBe(1)
  expect(coverageOf({ curvature: [-9, 5], feather: { curvature: 4 } }, dome)(0, 0)).toBeCloseTo(0.75, 1)
})

test.for([100, 3])('a plane %d m wide has no curvature, up to its corners', (size) => {
  const at = coverageOf({ curvature: [-1e-6, 1e-6] }, { height: (x, z) => 0.4 * x - 0.7 * z, size })
  expect([at(0, 0), at(size / 2, 1), at(-size / 2, size / 2)]).toEqual([1, 1, 1])
})

test('aspect runs clockwise from −Z, wraps past north, and leaves out level ground', () => {
  const sides = (aspect, height = cone) => {
    const at = coverageOf({ aspect }, { height })
    return [at(0, -50), at(50, 0), at(0, 50), at(-50, 0)]
  }
  expect(sides([315, 45])).toEqual([1, 0, 0, 0])
  expect(sides([-45, 45])).toEqual([1, 0, 0, 0])
  expect(sides([80, 190])).toEqual([0, 1, 1, 0])
  expect(sides([100, 80])).toEqual([1, 0, 1, 1])
  expect(sides([0, 360])).toEqual([1, 1, 1, 1])
  expect(sides([10, 350], () => 0)).toEqual([0, 0, 0, 0])
  expect(coverageOf({ aspect: [80, 200], feather: { aspect: 40 } }, { height: cone })(50, 0)).toBeCloseTo(0.75, 2)
})

test('shelter moves a height limit in hollows and on north sides', () => {
  const snow = { height: [-25, Infinity], shelter: -20 }
  const onCone = coverageOf(snow, { height: cone })
  expect([onCone(0, -54), onCone(0, 46)]).toEqual([1, 0])
  const onWaves = coverageOf({ ...snow, height: [0, Infinity] }, { height: waves })
  expect([onWaves(50, 0), onWaves(0, 0)]).toEqual([1, 0])
})

test('a ragged limit wanders within its amount, and two rules that share it leave no gap', () => {
  const ramp = { height: (x) => x }
  const below = coverageOf({ height: [-Infinity, 0], ragged: { height: 10 } }, ramp)
  const above = coverageOf({ height: [0, Infinity], ragged: { height: 10 } }, ramp)
  const row = (at, x) => Array.from({ length: 60 }, (_, step) => at(x, step * 17))
  for (const x of [-2.5, 2.5]) {
    expect(new Set(row(above, x)).size).toBe(2)
    expect(row(below, x)).toEqual(row(above, x).map((value) => 1 - value))
  }
  expect([row(above, -10.5).includes(1), row(above, 10.5).includes(0)]).toEqual([false, false])
})

test('plants under such a rule do not depend on how the region is cut', () => {
  const rule = { curvature: [-Infinity, 0], height: [-3, 3], shelter: 2, ragged: { curvature: 0.2 } }
  const plantsIn = (region) => place({ kind: 'scatter', density: 0.05, rule }, region, {})
  const whole = plantsIn(square(64))
  expect(whole.length).toBeGreaterThan(50)
  expect(printed([...plantsIn(box(5, -64, 64, 64)), ...plantsIn(box(-64, -64, 5, 64))])).toEqual(printed(whole))
})

test.for([{ curvature: [-Infinity, -0.01] }, { height: [0.1, 9], shelter: -5 }])(
  'a signature changes with the ground that %j reads, and no further',
  (rule) => {
    const seen = (x) => {
      const layers = [
        { color: 'red', rule, plants: [{ name: 'p', kind: 'scatter' }] },
        { areas: [{ center: [x, 0], radius: 8, level: 30 }], hides: false },
      ]
      const world = worldOf({ height: 0, layers })
      const { cover } = runJob(world, { kind: 'ground', level: -2, i: 0, j: 0 })
      return { cover, signature: world.planting('p').signature(box(0, 0, 8, 8)) }
    }
    const [near, far, further] = [30, 90, 200].map(seen)
    expect(near.cover).not.toEqual(far.cover)
    expect(near.signature).not.toBe(far.signature)
    expect(far).toEqual(further)
  },
)

test.for([
  [{ aspect: [0, 400] }, 'rule.aspect[1] is 400: use a number from -360 to 360 (degrees)'],
  [{ curvature: [1, -1] }, 'with the lower value first'],
])('the rule %j is refused', ([rule, message]) => {
  expect(() => createLandscape({ layers: [{ rule }] })).toThrow(message)
})
