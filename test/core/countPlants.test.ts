import { createLandscape } from 'sward/core'
import { expect, test } from 'vitest'
import { toCsv } from '../../src/editor/files/toCsv'

const ALL = { minX: -50, minZ: -50, maxX: 50, maxZ: 50 }
const BED = { center: [5, 5], radius: 8, feather: 0 }
const layers = [
  { plants: [{ kind: 'grass' }, { type: 'shrub', density: 0.3, population: { technique: 'grid' } }] },
  { name: 'bed', areas: [BED], hides: ['grass'], plants: [{ type: 'flower', population: { technique: 'grid' } }] },
]

test.each([1, 2, 3])('the counts are those of plantsIn, on the site, in a region and on a layer (seed %i)', (seed) => {
  const site = createLandscape({ seed, height: 0, size: 100, layers })
  const region = { minX: 0, minZ: -3, maxX: 20, maxZ: 9 }
  const isOnBed = ({ position: [x, , z] }) => Math.hypot(x - 5, z - 5) < 8
  const listed = (within, keep = (_) => true) =>
    ['shrub', 'flower'].map((name) => ({ name, count: site.plantsIn(name, within).filter(keep).length }))
  expect(site.countPlants().slice(1)).toEqual(listed(ALL))
  expect(site.countPlants({ region }).slice(1)).toEqual(listed(region))
  expect(site.countPlants({ layer: 'bed' })).toEqual([{ name: 'grass', count: 0, area: 0 }, ...listed(ALL, isOnBed)])
})

test('grass is given by its area, within 1%', () => {
  const [{ area, count }] = createLandscape({ height: 0, size: 100, layers }).countPlants()
  expect(area / (100 * 100 - Math.PI * 64)).toBeCloseTo(1, 2)
  expect(count / area).toBeCloseTo(140)
})

test('endless plants need a region or a layer, and a layer must exist', () => {
  const site = createLandscape({ layers })
  expect(() => site.countPlants()).toThrow(/cannot count "grass".*smaller region or layer/)
  expect(() => site.countPlants({ layer: 'beds' })).toThrow(/layer is "beds".*'bed'/)
  expect(site.countPlants({ layer: 'bed' })[2].count).toBeGreaterThan(700)
})

test.each([
  ['oak', '"oak"'],
  ['a "b", c\nd', '"a ""b"", c\nd"'],
  ['=SUM(A1)', `"'=SUM(A1)"`],
  [' +1', `"' +1"`],
  ['@x', `"'@x"`],
  ['-x', `"'-x"`],
  ['\tx', `"'\tx"`],
  ['007', `"'007"`],
  ['1/2', `"'1/2"`],
])('in CSV the name %j stays text', (name, written) => {
  expect(toCsv([[name, 3, undefined]])).toBe(`\ufeff${written},3,\r\n`)
})
