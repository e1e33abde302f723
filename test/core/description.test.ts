import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { box, place, POPULATIONS, printed, square, withPlant } from './support'

const ALL = square(Infinity)

function rich() {
  const { function: _, ...populations } = structuredClone({ ...POPULATIONS, function: 0 })
  const mask = { src: { data: Uint8Array.from([255, 90, 200, 255]), width: 2, height: 2 } }
  const plants = Object.entries(populations).map(([name, population]) => ({ name, population, density: 2, mask }))
  const heightmap = { data: Uint16Array.from({ length: 35 }, (_, n) => (n * 7919) % 65536), width: 7, height: 5 }
  const layers = [{ rule: { height: [-Infinity, 3] }, plants }, { areas: [{ center: [1, 1], radius: 3 }] }]
  return { seed: 0.5, heightmap, size: [30, 20], heightRange: [-1, 4], layers }
}
const everything = (landscape) =>
  ['grid', 'rows', 'cluster', 'noise', 'points'].flatMap((name) => printed(landscape.plantsIn(name, ALL)))

test('toJSON round-trips bit for bit', () => {
  const landscape = createLandscape(rich())
  const copy = createLandscape(JSON.parse(JSON.stringify(landscape)))
  expect(everything(landscape).length).toBeGreaterThan(1000)
  expect(everything(copy)).toEqual(everything(landscape))
  expect(copy.toJSON()).toEqual(landscape.toJSON())
})

test('changing the description afterwards changes nothing', () => {
  const description = rich()
  const landscape = createLandscape(description)
  description.heightmap.data.fill(0)
  description.layers[0].rule.height[1] = -5
  description.layers[0].plants[0].mask.src.data.fill(0)
  description.layers[0].plants[4].population.points.length = 0
  expect(everything(landscape)).toEqual(everything(createLandscape(rich())))
  expect(landscape.toJSON()).toEqual(createLandscape(rich()).toJSON())
})

test.each([NaN, -1, Infinity, 1e30, '2', null])('%s is refused with its path', (bad) => {
  for (const field of ['density', 'threshold', 'minSpacing', 'footprint', 'scale'])
    expect(() => createLandscape(withPlant({ [field]: bad }))).toThrow(`layers[0].plants[0].${field} is`)
  expect(() => createLandscape(withPlant({ population: { technique: 'cluster', falloff: bad } }))).toThrow(
    'population.falloff is',
  )
  expect(() => createLandscape({ layers: [{}, { areas: [{ center: [0, 0], radius: bad }] }] })).toThrow(
    'layers[1].areas[0].radius is',
  )
})

test('absurd neighbourhoods are refused', () => {
  expect(() => createLandscape(withPlant({ density: 10_000, minSpacing: 1000 }))).toThrow(/"p".*minSpacing/)
  const plants = [{ name: 'rock', density: 5, footprint: 100, scale: 1000 }, { avoid: 'rock' }]
  expect(() => createLandscape({ layers: [{ plants }] })).toThrow(/"rock".*footprints/)
  expect(() => createLandscape(withPlant({ avoid: 'p', footprint: 1 }))).toThrow('circle')
})

test('forty plants that each avoid all before them are placed', () => {
  const names = Array.from({ length: 40 }, (_, n) => `p${n}`)
  const plants = names.map((name, n) => ({ name, density: 0.5, footprint: 0.05, avoid: names.slice(0, n) }))
  expect(createLandscape({ layers: [{ plants }] }).plantsIn('p39', square(5)).length).toBeGreaterThan(30)
})

test('more than 5 million plants are refused', () => {
  const overlapping = { technique: 'cluster', minClusterRadius: 10, maxClusterRadius: 10, clusterDistance: 1 }
  expect(() => place({ density: 5.3 }, square(500))).toThrow('limit is 5 million')
  expect(() => place({ density: 100 }, square(4e5))).toThrow('limit is 5 million')
  expect(() => place({ density: 10, minSpacing: 0.5 }, square(2000))).toThrow('limit is 5 million')
  expect(() => place({ density: 1, population: overlapping }, square(110))).toThrow('limit is 5 million')
  expect(() => place({ density: 1 }, ALL)).toThrow('limit is 5 million')
})

test('fewer are not, however many candidates or however much ground they take', () => {
  const plants = [
    { name: 'slab', population: { technique: 'points', points: [[0, 0]] }, footprint: 100, scale: 1 },
    { name: 'p', density: 280, avoid: 'slab' },
  ]
  expect(createLandscape({ height: 0, layers: [{ plants }] }).plantsIn('p', square(71)).length).toBeGreaterThan(10)
  const island = { areas: [{ center: [5e6, 0], radius: 10 }], plants: [{ name: 'p', density: 1 }] }
  expect(createLandscape({ height: 0, layers: [island] }).plantsIn('p', ALL).length).toBeGreaterThan(300)
  expect(
    place(
      {
        population: {
          technique: 'points',
          points: [
            [-9e7, 0],
            [9e7, 3],
          ],
        },
      },
      ALL,
    ),
  ).toHaveLength(2)
  expect(place({ density: 1 }, box(1e21, 0, 1e21 + 3e5, 1))).toEqual([])
})

test.each([
  [{ population: { technique: 'rows' } }, {}, 'population.technique is "rows": use a function, or an object whose'],
  [{ population: { technique: 'toString' } }, {}, 'population.technique is "toString": use a function, or'],
  [{ population: {} }, {}, 'population.technique is missing: use a function, or an object whose'],
  [{ population: 'grid' }, {}, 'population is "grid": use a function, or an object whose'],
  [
    { population: { technique: 'grid', cover: 1 } },
    {},
    'population.cover is 1: it is not a known field; use technique',
  ],
  [{}, { datum: 'middle' }, `datum is "middle": use a number of metres, or 'center'`],
])('the plant %j on the ground %j is refused with the remedy', (plant, ground, message) => {
  expect(() => createLandscape(withPlant(plant, ground))).toThrow(message)
})
