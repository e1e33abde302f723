import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { createBellNoise } from '../../src/core/noise'
import { createFacing } from '../../src/core/planting/facing'
import { box, distance, place, slabs, square, surfaceOf, withPlant, worldOf } from './support'

function count(plant, region, rest, surface) {
  const planting = worldOf(withPlant(plant, rest), surface).planting('p')
  let found = 0
  planting.forEachPlant(region, planting.plan.density, () => found++)
  return found
}
const expectWithin2Percent = (found, asked) => expect(Math.abs(found / asked - 1)).toBeLessThan(0.02)
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length

test.each([0.003, 0.1, 1, 2.5, 37, 900])('flat ground has %f plants per m²', (density) => {
  expectWithin2Percent(count({ density }, square(Math.sqrt(5000 / density))), 20_000)
})

test.each([20, 45, 70])('a slope of %i° is as full as a plain', (degrees) => {
  const angle = (degrees * Math.PI) / 180
  const plant = { density: 5, facing: { type: 'ground', maxSlope: 89 } }
  expectWithin2Percent(count(plant, square(30), { height: (x) => x * Math.tan(angle) }), 18_000 / Math.cos(angle))
})

test.each([0, 0.7])('clusters with a falloff of %f have the density of their formula', (falloff) => {
  const population = { technique: 'cluster', minClusterRadius: 1, maxClusterRadius: 3, clusterDistance: 6, falloff }
  expectWithin2Percent(
    count({ density: 0.5, population }, square(400)),
    (0.5 * 640_000 * Math.PI * (13 / 3) * (1 - (2 * falloff) / 3)) / 36,
  )
})

test("noise has NeL's statistics, and its population their mean", () => {
  const values = Array.from({ length: 200_000 }, (_, n) =>
    createBellNoise(5)((n % 450) * 1.37, 0, Math.floor(n / 450) * 1.37),
  )
  expect(mean(values)).toBeCloseTo(0.5, 2)
  expect(Math.sqrt(mean(values.map((n) => (n - 0.5) ** 2)))).toBeCloseTo(0.12, 2)
  expect(Math.abs(mean(values.map((n) => Number(n > 0.6))) - 0.22)).toBeLessThan(0.015)
  expect(Math.abs(mean(values.map((n) => Number(n > 2 / 3))) - 0.09)).toBeLessThan(0.01)
  const population = { technique: 'noise', base: -2, amplitude: 6, frequency: 1, maxDensity: 2 }
  expectWithin2Percent(
    count({ population }, square(120)),
    57_600 * mean(values.map((n) => Math.min(2, Math.max(0, 6 * n - 2)))),
  )
})

test('rows and functions have their density', () => {
  expectWithin2Percent(
    count({ density: 3, population: { technique: 'grid', jitter: 0, angle: 30 } }, square(50)),
    30_000,
  )
  expectWithin2Percent(count({ density: 0.7, population: { technique: 'grid', spacing: 0.5 } }, square(80)), 17_920)
  expectWithin2Percent(count({ density: 4, population: (x) => (x + 50) / 100 }, square(50)), 20_000)
})

test('huge and tiny triangles are equally full', () => {
  const strips = Array.from({ length: 20_000 }, (_, n) => [(n % 200) / 4, Math.floor(n / 200) / 2])
  const surface = slabs([[-50, 0, 0, 50, 0], ...strips.map(([x, z]) => [x, z, x + 0.25, z + 0.5, 0])])
  for (const half of [box(-50, 0, 0, 50), box(0, 0, 50, 50)])
    expectWithin2Percent(count({ density: 9 }, half, {}, surface), 22_500)
})

test.each([1, 2.5, 4])('no grid shows at %f plants per m²', (density) => {
  const plants = place({ density }, square(50))
  // A lattice would make a peak, near 1, in the mean wave at its frequency.
  for (const frequency of [0.25, 0.5, 1, 2, 4]) {
    for (const [u, v] of [
      [1, 0],
      [0, 1],
      [1, 1],
    ]) {
      const phases = plants.map(({ position: [x, , z] }) => 2 * Math.PI * frequency * (u * x + v * z))
      expect(Math.hypot(mean(phases.map(Math.cos)), mean(phases.map(Math.sin)))).toBeLessThan(0.04)
    }
  }
})

test.each([1, 2, 3])('clusters on a wall are patches, not upright bands (seed %i)', (seed) => {
  const wall = surfaceOf(
    [0, 0, 0, 60, 0, 0, 0, 40, 0, 60, 40, 0, 0, 40, 0, 60, 0, 0],
    Array.from({ length: 18 }, (_, index) => Number(index % 3 === 2)),
  )
  const population = { technique: 'cluster', minClusterRadius: 1, maxClusterRadius: 2, clusterDistance: 6, falloff: 0 }
  const world = worldOf(withPlant({ density: 40, population, facing: { type: 'wall' } }, { seed }), wall)
  const heightsByColumn = Array.from({ length: 120 }, () => new Set())
  world
    .planting('p')
    .forEachPlant(square(100), 40, ({ x, y }) => heightsByColumn[Math.floor(2 * x)].add(Math.floor(2 * y)))

  const planted = heightsByColumn.filter(({ size }) => size > 0)
  const filled = planted.reduce((sum, { size }) => sum + size / 80, 0) / planted.length
  expect(planted.length).toBeGreaterThan(20)
  expect(filled).toBeGreaterThan(0.3)
  expect(filled).toBeLessThan(0.8)
})

test('clusters are whole discs across the borders of their cells', () => {
  const population = { technique: 'cluster', minClusterRadius: 4, maxClusterRadius: 4, clusterDistance: 16, falloff: 0 }
  const plants = place({ density: 2, population }, square(160))
  const nearBorder = plants.filter(({ position: [x] }) => (x + 161) % 16 < 2)
  expect(nearBorder.length / plants.length).toBeGreaterThan(0.105)
  expectWithin2Percent(plants.length, 400 * 2 * Math.PI * 16)
})

test("facing is 0 outside its slopes, 1 inside, and NeL's parabola at full softness", () => {
  const cos = (degrees) => Math.cos((degrees * Math.PI) / 180)
  expect([0, 59, 64, 90, 116, 121, 180].map(cos).map(createFacing([60, 120], 3))).toEqual([0, 0, 1, 1, 1, 0, 0])
  const curves = [
    [[0, 50], cos(50), 2 - cos(50)],
    [[40, 110], cos(110), cos(40)],
    [[150, 180], -2 - cos(150), cos(150)],
  ]
  for (const [slopes, low, high] of curves) {
    for (let degrees = 0; degrees <= 180; degrees += 5) {
      const parabola = Math.max(0, 1 - ((2 * cos(degrees) - low - high) / (high - low)) ** 2)
      expect(createFacing(slopes, 180)(cos(degrees))).toBeCloseTo(parabola, 9)
    }
  }
})

const ring = (x0, z0, x1, z1) => [
  [x0, z0],
  [x1, z0],
  [x1, z1],
  [x0, z1],
]
const isIn = ({ position: [x, , z] }, x0, z0, x1, z1) => x > x0 && x < x1 && z > z0 && z < z1

test('edges are exact, with holes that overlap or stick out', () => {
  const areas = [
    { polygon: ring(-8, -8, 8, 8), holes: [ring(-4, -4, 1, 1), ring(-1, -1, 10, 4).reverse()], feather: 0 },
  ]
  const lawn = createLandscape({ height: 0, layers: [{ areas, plants: [{ name: 'p', density: 10 }] }] })
  const expected = place({ density: 10 }, square(12)).filter(
    (p) => isIn(p, -8, -8, 8, 8) && !isIn(p, -4, -4, 1, 1) && !isIn(p, -1, -1, 10, 4),
  )
  expect(
    lawn
      .plantsIn('p', square(12))
      .map((p) => p.id)
      .sort(),
  ).toEqual(expected.map((p) => p.id).sort())
})

test('a level flattens its area, and a clearing bares its margin', () => {
  const layers = [{ areas: [{ center: [60, 60], radius: 5, level: 2 }] }]
  const landscape = createLandscape({ layers })
  for (let turn = 0; turn < 7; turn += 0.3)
    expect(landscape.heightAt(60 + 5 * Math.cos(turn), 60 + 5 * Math.sin(turn))).toBe(2)
  expect(landscape.heightAt(70, 60)).toBe(createLandscape().heightAt(70, 60))
  const plants = place({ density: 30 }, square(6), { height: 0, clearings: [{ outlines: [[[0, 0]]], margin: 3 }] })
  expect(plants).toEqual(place({ density: 30 }, square(6)).filter((plant) => distance(plant) > 3))
})

test('avoid and minSpacing keep their distances', () => {
  const plants = [
    { name: 'rock', density: 0.2, footprint: 0.6, minSpacing: 2 },
    { name: 'p', density: 8, avoid: 'rock' },
  ]
  const landscape = createLandscape({ height: 0, layers: [{ plants }] })
  const rocks = landscape.plantsIn('rock', square(12))
  const gap = (plant, rock) => distance(plant, rock.position[0], rock.position[2])
  expect(Math.min(...rocks.flatMap((a, n) => rocks.slice(0, n).map((b) => gap(a, b))))).toBeGreaterThanOrEqual(2)
  const free = place({ density: 8 }, square(10)).filter((plant) =>
    rocks.every((rock) => gap(plant, rock) >= 0.6 * rock.scale),
  )
  expect(landscape.plantsIn('p', square(10))).toEqual(free)
})

test('traits follow constants, ranges, noise and weights', () => {
  const vertical = { base: 1, amplitude: 2, frequency: 0.05 }
  const plants = place(
    { density: 2, scale: { horizontal: [2, 4], vertical }, rotation: 0.5, variants: [1, 0, 3] },
    square(50),
  )
  expect(plants.every((p) => p.yaw === 0.5 && p.scale >= 2 && p.scale < 4 && p.variant !== 1)).toBe(true)
  expect(mean(plants.map((p) => p.scale))).toBeCloseTo(3, 1)
  expect(mean(plants.map((p) => p.variant))).toBeCloseTo(1.5, 1)
  const near = plants.filter((p) => distance(p) < 1.5).map((p) => p.verticalScale)
  expect(Math.max(...near) - Math.min(...near)).toBeLessThan(0.35)
  expect(new Set(near).size).toBeGreaterThan(5)
})
