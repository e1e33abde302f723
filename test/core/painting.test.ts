import { describe, expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { NO_FILES } from '../../src/core/description/files'
import { buildLandscape } from '../../src/core/Landscape'
import { cellOf } from '../../src/core/region'
import { box, distance, idsOf, missingFrom, POPULATIONS, printed, slabs, square, withPlant } from './support'

const AREA = square(14)
const all = (landscape, region = AREA) => landscape.plantsIn('p', region)
const outside = (plants, radius) => printed(plants.filter((plant) => distance(plant) >= radius))
const inside = (plants, radius) => plants.filter((plant) => distance(plant) < radius)

describe.each(Object.entries(POPULATIONS))('%s', (_, population) => {
  describe.each([0, 0.5])('with a minSpacing of %f', (minSpacing) => {
    const create = () => createLandscape(withPlant({ density: 2, population, minSpacing }, { seed: 3 }))
    const before = all(create())

    test('erasing clears half the radius and lets no plant in', () => {
      const landscape = create()
      landscape.paint({ target: 'p', at: [0, 0], radius: 8, strength: 1, mode: 'erase' })
      expect(inside(before, 4).length).toBeGreaterThan(5)
      expect(inside(all(landscape), 4)).toEqual([])
      expect(missingFrom(all(landscape), before)).toEqual([])
      expect(outside(all(landscape), 8)).toEqual(outside(before, 8))
      landscape.undo()
      expect(all(landscape)).toEqual(before)
    })

    test('adding displaces no plant, whatever the tiles', () => {
      const landscape = create()
      landscape.paint({ target: 'p', at: [0, 0], radius: 8, strength: 0.8, mode: 'add' })
      expect(missingFrom(before, all(landscape))).toEqual([])
      expect(outside(all(landscape), 8)).toEqual(outside(before, 8))
      landscape.paint({
        target: 'p',
        path: [
          [-12, -9],
          [11, 7],
        ],
        radius: 2,
        strength: 0.6,
        mode: 'erase',
      })
      const pieces = Array.from({ length: 81 }, (_, n) => all(landscape, cellOf(AREA, 9, n % 9, Math.floor(n / 9))))
      expect(printed(pieces.flat())).toEqual(printed(all(landscape)))
    })

    test('a removed plant goes alone, and comes back', () => {
      const landscape = create()
      const chosen = before.filter((_, index) => index % 7 === 0)
      for (const { id } of chosen) landscape.removePlant(id)
      const pieces = Array.from({ length: 81 }, (_, n) => all(landscape, cellOf(AREA, 9, n % 9, Math.floor(n / 9))))
      expect(printed(pieces.flat())).toEqual(printed(missingFrom(before, chosen)))
      for (const { id } of chosen) landscape.restorePlant(id)
      expect(all(landscape)).toEqual(before)
    })
  })
})

test.each([
  ['population', { plants: [{ name: 'p', density: 20, population: () => 0 }] }],
  ['survey', { plants: [{ name: 'p', density: 20, population: { technique: 'points', points: [] } }] }],
  [
    'mask',
    {
      plants: [{ name: 'p', density: 20, mask: { src: { data: [1], width: 1, height: 1 }, bounds: [50, 50, 60, 60] } }],
    },
  ],
  ['layer', { areas: [], plants: [{ name: 'p', density: 20 }] }],
])('adding gives the full density where the %s gives nothing', (_, layer) => {
  const landscape = createLandscape({ height: 0, layers: [layer] })
  expect(all(landscape)).toEqual([])
  landscape.paint({ target: 'p', at: [0, 0], radius: 10, strength: 1, mode: 'add' })
  const full = all(createLandscape(withPlant({ density: 20 })))
  expect(printed(inside(all(landscape), 5))).toEqual(printed(inside(full, 5)))
  expect(outside(all(landscape), 10)).toEqual([])
})

test('a layer painted up from nothing grows its plants and hides those below', () => {
  const layers = [
    { plants: [{ name: 'p', density: 9 }] },
    { name: 'bed', areas: [], plants: [{ name: 'q', density: 9 }] },
  ]
  const landscape = createLandscape({ layers })
  landscape.paint({ target: 'bed', at: [0, 0], radius: 6 })
  expect(inside(all(landscape), 4.4)).toEqual([])
  expect(inside(landscape.plantsIn('q', square(Infinity)), 3).length).toBeGreaterThan(240)
  landscape.paint({ target: 'bed', at: [0, 0], radius: 12, mode: 'erase' })
  expect(all(landscape)).toEqual(all(createLandscape({ layers })))
})

test('a path leaves no gaps and paints its joints once', () => {
  const [straight, jointed] = [
    [
      [-12, 0],
      [12, 0],
    ],
    [
      [-12, 0],
      [-1, 0],
      [0, 0],
      [12, 0],
    ],
  ].map((path) => {
    const landscape = createLandscape(withPlant({ density: 50 }))
    landscape.paint({ target: 'p', mode: 'erase', path, radius: 2, strength: 0.5 })
    return all(landscape, box(-12, -1, 12, 1))
  })
  expect(straight.length / (48 * 25)).toBeCloseTo(1, 1)
  expect(jointed).toEqual(straight)
})

test('a stroke on the floor spares a low ceiling and a high floor', () => {
  const cave = slabs([
    [-9, -9, 9, 9, 0],
    [-9, -9, 9, 9, 1, -1],
    [-9, -9, 9, 9, 7],
  ])
  const plants = [{ name: 'p', density: 3, facing: { type: 'ground', maxSlope: 180 } }]
  const landscape = buildLandscape({ layers: [{ plants }] }, NO_FILES, cave)
  const before = all(landscape)
  landscape.paint({ target: 'p', mode: 'erase', at: [0, 0, 0], radius: 6 })
  const gone = missingFrom(before, all(landscape))
  expect(gone.length).toBeGreaterThan(100)
  expect(gone.every(({ position }) => position[1] === 0)).toBe(true)
  for (const { id } of before) landscape.removePlant(id)
  expect(
    Array.from({ length: 25 }, (_, n) => all(landscape, cellOf(AREA, 5, n % 5, Math.floor(n / 5)))).flat(),
  ).toEqual([])
  expect(() => landscape.paint({ mode: 'raise', at: [0, 0], radius: 1 })).toThrow('surface cannot be sculpted')
  expect(landscape.trimesh(AREA).args[0]).toEqual(cave.data.positions)
})

describe('sculpting', () => {
  const create = () => createLandscape(withPlant({ density: 6 }, { hills: { height: 2, scale: 15 } }))

  test('carries every plant along', () => {
    const landscape = create()
    landscape.paint({ mode: 'raise', at: [0, 0], radius: 10, amount: 2 })
    expect(landscape.heightAt(1, 1)).toBeCloseTo(create().heightAt(1, 1) + 2, 9)
    expect(landscape.heightAt(11, 0)).toBe(create().heightAt(11, 0))
    expect(idsOf(all(landscape))).toEqual(idsOf(all(create())))
    expect(all(landscape).every(({ position: [x, y, z] }) => y === landscape.heightAt(x, z))).toBe(true)
    landscape.paint({ mode: 'lower', at: [0, 0], radius: 10, amount: 2, strength: 0.5 })
    expect(landscape.heightAt(1, 1)).toBeCloseTo(create().heightAt(1, 1) + 1, 9)
    landscape.undo()
    landscape.undo()
    expect(all(landscape)).toEqual(all(create()))
  })

  test('flattens to where the stroke starts, and smooths a spike but not a plane', () => {
    const landscape = create()
    landscape.paint({
      mode: 'flatten',
      path: [
        [20, 5],
        [40, 15],
      ],
      radius: 6,
    })
    for (const x of [20, 27.3, 40]) expect(landscape.heightAt(x, x / 2 - 5)).toBeCloseTo(create().heightAt(20, 5), 9)
    const plane = createLandscape({ size: 20, height: (x, z) => x / 2 + (x === 0 && z === 0 ? 9 : 0) })
    plane.paint({ mode: 'smooth', at: [4, 0], radius: 8, softness: 0 })
    expect(plane.heightAt(0, 0)).toBeCloseTo(1, 9)
    expect(plane.heightAt(10, 0)).toBeCloseTo(5, 9)
  })
})

test('an absurd radius paints in one record, or is refused before it sculpts', () => {
  const landscape = createLandscape(withPlant({ density: 1 }))
  landscape.paint({ target: 'p', mode: 'erase', at: [0, 0], radius: 1e6 })
  expect(all(landscape, box(1e5, 0, 1e5 + 50, 50))).toEqual([])
  expect(() => landscape.paint({ mode: 'raise', at: [0, 0], radius: 1e5 })).toThrow('smaller radius')
  landscape.applyEdit({
    type: 'stroke',
    mode: 'raise',
    amount: 1,
    radius: 1e5,
    strength: 1,
    softness: 0,
    path: [[0, 0]],
  })
  expect(landscape.unappliedEdits()).toMatchObject([{ target: 'ground', count: 1 }])
})

test.each([
  [{ radius: NaN }, 'radius is NaN'],
  [{ strength: 2 }, 'strength is 2'],
  [{ at: [0, Infinity] }, 'at[1] is Infinity'],
  [{ target: 'fren' }, 'no plant is named "fren". Use one of: p, layer'],
  [{ target: undefined }, 'needs a target'],
  [{ mode: 'tint' }, 'needs a color'],
  [{ mode: 'height', height: 1, target: 'layer' }, 'is a layer'],
])('paint refuses %o', (options, message) => {
  const landscape = createLandscape(withPlant({}))
  expect(() => landscape.paint({ target: 'p', at: [0, 0], radius: 1, ...options })).toThrow(message)
  expect(landscape.canUndo()).toBe(false)
})
