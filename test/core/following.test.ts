import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { findAbsentPlants, withoutAbsentPlants } from '../../src/core/description/absentPlants'
import { Site } from '../../src/core/Site'
import { box, distance, printed, square, worldOf } from './support'

const GRID = { technique: 'grid' }
const WOOD = { type: 'oak', areas: [{ center: [0, 0], radius: 50 }] }
const scene = (plants, ...layers) => ({ height: 0, seed: 3, layers: [{ plants }, ...layers] })
const follower = (rule, density = 0.1) => ({ name: 'p', density, population: GRID, rule })
const canopy = (cover, of = 'oak') => ({ canopy: { of, cover } })
const near = (range, of = 'oak') => ({ near: { of, distance: range }, feather: { near: 0 } })
const radii = (rule) =>
  createLandscape(scene([WOOD, follower(rule)]))
    .plantsIn('p', square(80))
    .map((plant) => distance(plant))

test('cover tells the inside of a wood from its edge and from the open', () => {
  const [under, edge, open] = [canopy([0.6, 1]), canopy([0.2, 0.5]), canopy([0, 0.2])].map(radii)
  expect(under.filter((radius) => radius < 35).length).toBeCloseTo(0.1 * Math.PI * 35 ** 2, -2)
  expect(Math.max(...under)).toBeLessThan(54)
  expect(edge.length).toBeGreaterThan(100)
  expect([Math.min(...edge) > 42, Math.max(...edge) < 64]).toEqual([true, true])
  expect(Math.min(...open)).toBeGreaterThan(54)
  expect(open.length).toBeGreaterThan(1000)
})

test('a listed tree has a canopy of its own', () => {
  const oak = { name: 'oak', population: { technique: 'points', points: [[9, 9]] } }
  const plants = createLandscape(scene([oak, follower(canopy([0.6, 1]), 4)])).plantsIn('p', square(30))
  expect(plants.length).toBeGreaterThan(200)
  expect(Math.max(...plants.map((plant) => distance(plant, 9, 9)))).toBeLessThan(6.5)
})

test.each([[[0, 3]], [[2, 5]], [[6, Infinity]]])('near %j keeps exactly the plants at that distance', (range) => {
  const landscape = createLandscape(scene([WOOD, follower(near(range), 0.3)]))
  const region = box(10, -20, 70, 20)
  const oaks = landscape.plantsIn('oak', square(60))
  const expected = createLandscape(scene([follower(undefined, 0.3)]))
    .plantsIn('p', region)
    .filter(({ position: [x, , z] }) => {
      const metres = Math.min(...oaks.map((oak) => distance(oak, x, z)))
      return metres >= range[0] && metres <= range[1]
    })
  expect(expected.length).toBeGreaterThan(50)
  expect(printed(landscape.plantsIn('p', region))).toEqual(printed(expected))
  const reopened = createLandscape(JSON.parse(JSON.stringify(landscape.toJSON())))
  expect(printed(reopened.plantsIn('p', region))).toEqual(printed(expected))
})

test.each([canopy([0.6, 1]), near([0, 5])])(
  'tiles are outdated by the plants that reach them, and no others',
  (rule) => {
    const signatures = (oak) => {
      const planting = worldOf(scene([oak, follower(rule)])).planting('p')
      return [box(51, -2, 55, 2), box(200, 0, 210, 10)].map((region) => planting.signature(region))
    }
    const [beside, far] = signatures(WOOD)
    for (const change of [{ density: 0.004 }, { areas: [{ center: [0, 0], radius: 48 }] }]) {
      expect(signatures({ ...WOOD, ...change })[0]).not.toBe(beside)
      expect(signatures({ ...WOOD, ...change })[1]).toBe(far)
    }
  },
)

test('layers that follow trees hide the grass, and none of those trees', () => {
  const plants = [WOOD, { ...WOOD, type: 'birch' }, follower(undefined)]
  const bare = createLandscape(scene(plants))
  const littered = createLandscape(scene(plants, { rule: canopy([0.5, 1]) }, { rule: near([0, 2], 'birch') }))
  for (const name of ['oak', 'birch'])
    expect(littered.plantsIn(name, square(30))).toEqual(bare.plantsIn(name, square(30)))
  expect(littered.plantsIn('p', square(20))).toEqual([])
})

test('a coarse map of the ground shows the mean of near, and places no plants', () => {
  const world = worldOf(scene([{ name: 'oak', density: 0.01, population: GRID }], { rule: near([0, 3]) }))
  const at = (x, blur) => world.coverages[1].at(Object.assign(new Site(), { x, z: x / 3, noiseY: 0, normalY: 1 }), blur)
  const coarse = at(0, 30)
  expect(world.planting('oak').tried).toBe(0)
  const fine = Array.from({ length: 2000 }, (_, step) => at(step * 1.7, 0)).reduce((sum, value) => sum + value) / 2000
  expect(Math.abs(coarse - fine)).toBeLessThan(0.05)
})

test('unknown names, circles and crowds are refused', () => {
  const open =
    (...given) =>
    () =>
      createLandscape(scene(...given))
  expect(open([WOOD, follower(canopy([0, 1], 'oka'))])).toThrow('the rule of "p" follows "oka", but no plant has that')
  expect(open([follower(near([0, 1], 'p'))])).toThrow('circle (p → p)')
  const shy = { ...WOOD, avoid: 'p' }
  expect(open([shy, { ...follower(near([0, 1])), footprint: 1 }])).toThrow('circle (oak → p → oak)')
  expect(open([], { rule: canopy([0, 1]), plants: [WOOD] })).toThrow('circle (oak → oak)')
  expect(open([WOOD], { rule: canopy([0, 1]), hides: 'oak' })).toThrow('circle (oak → oak)')
  expect(open([{ name: 'oak', density: 50 }, follower(near([0, 100]))])).toThrow('too many of "oak" within 100 m')
  expect(open([WOOD, follower(near([0, 300]))])).toThrow('use a number from 0 to 200')
})

test('an absent plant has no canopy, and is left out of the JSON', () => {
  const description = scene([follower(canopy([0, 0.2], ['oak']))])
  let count = 0
  worldOf(description)
    .planting('p')
    .forEachPlant(square(20), 0.1, () => count++)
  expect(count).toBeGreaterThan(140)
  expect(findAbsentPlants(withoutAbsentPlants(description))).toEqual([])
})
