import fc from 'fast-check'
import { createLandscape } from 'sward/core'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { World } from '../../src/core/World'
import { NO_FILES } from '../../src/core/description/files'
import { makePlan } from '../../src/core/plan/makePlan'
import { coverSources } from '../../src/streaming/jobs/coverSources'

const SITE = { minX: -30, minZ: -30, maxX: 30, maxZ: 30 }
const DISC = { center: [0, 0], radius: 10, feather: 0 }
const plantsOf = (layers, name, more = {}) => createLandscape({ height: 0, ...more, layers }).plantsIn(name, SITE)
const isInDisc = ({ position }) => Math.hypot(position[0], position[2]) < 10
const bedAt = (x) => ({
  polygon: [
    [x, 0],
    [x + 4, 0],
    [x + 4, 3],
    [x, 3],
  ],
  feather: 0,
})
const BEDS = [-25, -17, -9, -1, 7, 15].map(bedAt)

function worldOf(description) {
  const { plan, assets } = makePlan(description, NO_FILES)
  return new World(plan, assets)
}

describe('hides', () => {
  const below = {
    plants: [
      { kind: 'scatter', name: 'a', density: 1 },
      { kind: 'scatter', name: 'b', density: 1 },
    ],
  }

  test.each([
    [undefined, ['a', 'b']],
    [true, ['a', 'b']],
    [false, []],
    [['b'], ['b']],
    ['a', ['a']],
  ])('%j hides %j, and moves nothing', (hides, hidden) => {
    for (const name of ['a', 'b']) {
      const all = plantsOf([below], name)
      const wanted = hidden.includes(name) ? all.filter((plant) => !isInDisc(plant)) : all
      expect(all.some(isInDisc)).toBe(true)
      expect(plantsOf([below, { areas: [DISC], hides }], name)).toEqual(wanted)
    }
  })

  test('a name that is unknown, or not below the layer, is refused', () => {
    expect(() => plantsOf([below, { name: 'snow', hides: ['c'] }], 'a')).toThrow(/"snow" should hide "c".*a, b/)
    expect(() => plantsOf([{ name: 'snow', hides: ['a'] }, below], 'a')).toThrow(/"a", which is not below it/)
  })

  test('grass colours the ground over a layer that it grows through', () => {
    const order = (hides) => {
      const world = worldOf({ layers: [{ plants: [{ kind: 'grass' }] }, { color: 'red', areas: [DISC], hides }] })
      return coverSources(world, SITE).map(({ kind }) => kind)
    }
    expect([order(true), order(false)]).toEqual([
      ['grass', 'layer'],
      ['layer', 'grass'],
    ])
  })
})

describe("a plant's own areas and rule", () => {
  test('give the plants that the same layer would, and hide nothing', () => {
    fc.assert(
      fc.property(fc.integer(), fc.integer({ min: 1, max: 20 }), (seed, slope) => {
        const where = { areas: [{ ...DISC, radius: 25, feather: 4 }], rule: { slope: [0, slope] } }
        const plant = { kind: 'scatter', name: 'a', density: 0.5 }
        const other = { kind: 'scatter', name: 'b', density: 0.1 }
        const ground = { seed, height: undefined, hills: { height: 4, scale: 30 } }
        const own = [{ plants: [other, { ...plant, ...where }] }]
        expect(plantsOf(own, 'a', ground)).toEqual(plantsOf([{ ...where, plants: [plant] }], 'a', ground))
        expect(plantsOf(own, 'b', ground)).toEqual(plantsOf([{ plants: [other] }], 'b', ground))
      }),
      { seed: 1, numRuns: 8 },
    )
  })

  test.each([0, 1, 2, 3])('six beds of 12 m² are filled evenly (seed %i)', (seed) => {
    const plants = plantsOf([{ plants: [{ type: 'camellia', density: 2, areas: BEDS }] }], 'camellia', { seed })
    const counts = BEDS.map(
      ({ polygon: [[x]] }) => plants.filter(({ position: [at] }) => at >= x && at <= x + 4).length,
    )
    expect(Math.min(...counts)).toBeGreaterThan(16)
    expect(Math.max(...counts)).toBeLessThan(32)
    expect(counts.reduce((sum, count) => sum + count)).toBe(plants.length)
  })

  test('moving one bed changes only the tiles that it touches', () => {
    const signatures = (x) => {
      const world = worldOf({ layers: [{ plants: [{ type: 'fern', areas: [BEDS[0], bedAt(x)] }] }] })
      return [-32, 8].map((minX) => world.planting('fern').signature({ minX, minZ: 0, maxX: minX + 16, maxZ: 16 }))
    }
    expect(signatures(15)[0]).toBe(signatures(16)[0])
    expect(signatures(15)[1]).not.toBe(signatures(16)[1])
  })

  test("a layer's areas that are too small for the default clusters give one warning", () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
    onTestFinished(() => warn.mockRestore())
    const inBeds = (areas, props) =>
      plantsOf([{ name: 'beds', areas, plants: [{ type: 'camellia', ...props }] }], 'camellia')
    inBeds(BEDS, { population: { technique: 'cluster' } })
    inBeds([{ ...DISC, radius: 100 }])
    expect(warn).not.toHaveBeenCalled()
    inBeds(BEDS)
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/"camellia" grows in clusters.*"beds".*give the plant/)]])
  })

  test('cannot shape the ground', () => {
    expect(() => plantsOf([{ plants: [{ type: 'fern', areas: [{ ...DISC, level: 2 }] }] }], 'fern')).toThrow(
      /"fern" has an area with a level.*Move it to a layer/,
    )
  })
})

test("a tree's own spacing does not cap a higher density, which moves no tree", () => {
  const oaks = (density) =>
    createLandscape({ height: 0, layers: [{ plants: [{ type: 'oak', density }] }] })
      .plantsIn('oak', { minX: 0, minZ: 0, maxX: 400, maxZ: 400 })
      .map(({ id }) => id)
  const [usual, dense] = [oaks(0.009), oaks(0.036)]
  expect(dense.length / usual.length).toBeGreaterThan(3.7)
  expect(usual.filter((id) => !dense.includes(id))).toEqual([])
})

describe('along', () => {
  const along = (population, props = {}) =>
    plantsOf([{ plants: [{ name: 'row', population: { technique: 'along', ...population }, ...props }] }], 'row')
  const spotsOf = (plants) =>
    plants.map(({ position: [x, , z] }) => [x, z].map((part) => Number(part.toFixed(6)) + 0)).sort()

  test('starts at the start, keeps its spacing and offset, and turns X along the path', () => {
    fc.assert(
      fc.property(fc.double({ min: -3.1, max: 3.1, noNaN: true }), fc.integer({ min: -3, max: 3 }), (yaw, offset) => {
        const [x, z] = [Math.cos(yaw), -Math.sin(yaw)]
        const path = [
          [0, 0],
          [21 * x, 21 * z],
        ]
        const plants = along({ path, spacing: 4, offset })
        const steps = plants.map(({ position }) => position[0] * x + position[2] * z).sort((a, b) => a - b)
        expect(steps).toEqual([0, 4, 8, 12, 16, 20].map((step) => expect.closeTo(step, 9)))
        for (const plant of plants) {
          expect(plant.position[2] * x - plant.position[0] * z).toBeCloseTo(offset, 9)
          expect(plant.yaw).toBeCloseTo(yaw, 9)
          expect(plant.scale).toBe(1)
        }
      }),
      { seed: 2, numRuns: 30 },
    )
  })

  test('goes round a closed path once, at its offset on every side', () => {
    const path = [
      [0, 0],
      [8, 0],
      [8, 8],
      [0, 8],
      [0, 0],
    ]
    const ring = [-1, 4, 9].flatMap((x) => [-1, 4, 9].flatMap((z) => (x === 4 && z === 4 ? [] : [[x, z]])))
    expect(spotsOf(along({ path, spacing: 5, offset: -1 }))).toEqual(ring.sort())
  })

  test("plants an avenue whole, whatever the type's own spacing, and adds a rotation", () => {
    const path = [
      [0, 0],
      [10, 0],
    ]
    const plants = along({ path, spacing: 1, offset: [-2, 2] }, { type: 'oak', rotation: 1 })
    expect(plants.map(({ yaw }) => yaw)).toEqual(Array(22).fill(expect.closeTo(1)))
  })

  test('refuses a path with no length, and one with too many plants', () => {
    const to = (x) => [
      [0, 0],
      [x, 0],
    ]
    expect(() => along({ path: to(0), spacing: 1 })).toThrow(/"row" is along a path with no length/)
    expect(() => along({ path: to(1e8), spacing: 0.01 })).toThrow(/limit is a million. Widen its spacing/)
  })

  test('is saved as it was given', () => {
    const path = [
      [0, 0],
      [9, 9],
    ]
    const layers = [{ hides: false, plants: [{ name: 'row', population: { technique: 'along', path, spacing: 2 } }] }]
    expect(createLandscape({ layers }).toJSON().layers).toEqual(layers)
  })
})
