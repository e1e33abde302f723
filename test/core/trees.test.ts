import { createLandscape } from 'sward/core'
import { expect, test } from 'vitest'

const square = (side) => ({ minX: 0, minZ: 0, maxX: side, maxZ: side })
const plantsOf = (plant, side) =>
  createLandscape({ seed: 1, height: 0, layers: [{ plants: [{ name: 'tree', ...plant }] }] }).plantsIn(
    'tree',
    square(side),
  )

const inStands = (cover, side) =>
  plantsOf({ type: 'oak', density: 0.01, minSpacing: 0, population: { technique: 'stands', cover, size: 25 } }, side)

test.each([0.15, 0.5, 0.85])('stands take %f of the ground', (cover) => {
  expect(Math.abs(inStands(cover, 700).length / 4900 - cover)).toBeLessThan(0.04)
})

test('stands with a cover of 0 are empty, and with 1 they are the whole grid', () => {
  expect(inStands(0, 300)).toEqual([])
  expect(inStands(1, 300)).toEqual(plantsOf({ type: 'oak', density: 0.01, population: { technique: 'grid' } }, 300))
})

test('a default forest has closed stands and clearings, and no two trunks touch', () => {
  const plants = plantsOf({ type: 'spruce' }, 800)
  const cells = Array.from({ length: 400 }, () => [])
  for (const { position } of plants)
    cells[Math.floor(position[0] / 40) + 20 * Math.floor(position[2] / 40)].push(position)
  expect(cells.filter((cell) => cell.length === 0).length).toBeGreaterThan(15)
  expect(cells.filter((cell) => cell.length > 30).length).toBeGreaterThan(100)
  const gaps = cells.flatMap((cell) =>
    cell.flatMap((a, index) => cell.slice(0, index).map((b) => Math.hypot(a[0] - b[0], a[2] - b[2]))),
  )
  expect(gaps.every((gap) => gap >= 2.4)).toBe(true)
})

test("a species' spacing drops none of the user's own points", () => {
  const points = [
    [5, 5],
    [6, 5],
  ]
  expect(plantsOf({ type: 'oak', population: { technique: 'points', points } }, 10)).toHaveLength(2)
  expect(plantsOf({ type: 'oak', population: { technique: 'points', points }, minSpacing: 2 }, 10)).toHaveLength(1)
})

test('a tree has the trunk of its variant at its drawn size, and other plants have none', () => {
  const one = (plant, variant) =>
    plantsOf({ ...plant, population: { technique: 'points', points: [{ position: [1, 1], variant }] } }, 2)[0]
  const scale = { horizontal: 2, vertical: 0.5 }
  expect(one({ type: 'oak', scale }, 3).trunk).toEqual({ radius: 1.4, height: 9.5 })
  expect(one({ type: 'oak', scale: 1, modelScale: 2 }, 0).trunk).toEqual({ radius: 0.26, height: 16 })
  expect(one({ type: 'deadwood', scale }, 0).trunk).toEqual({ radius: 0.44, height: 0.2, length: 10 })
  expect(one({ type: 'fern' }, 0)).not.toHaveProperty('trunk')
})
