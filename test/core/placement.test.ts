import { describe, expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { createRandom } from '../../src/core/hash'
import { plantsIn } from '../../src/core/planting/plantsIn'
import { cellOf } from '../../src/core/region'
import { box, missingFrom, POPULATIONS, printed, slabs, square, worldOf } from './support'

const ROAD = {
  name: 'road',
  areas: [
    {
      path: [
        [-20, -3],
        [0, 2],
        [20, -6],
      ],
      width: 2,
    },
  ],
}

function scene(seed, plant, above = []) {
  const random = createRandom(seed)
  const mask = {
    src: { data: Array.from({ length: 16 }, () => 0.5 + random()), width: 4, height: 4 },
    bounds: [-11, -14, 14, 10],
  }
  const plants = [
    { name: 'tree', density: 0.03, footprint: 1, minSpacing: 3 },
    { name: 'rock', density: 0.2, footprint: 0.5, avoid: 'tree' },
    { name: 'p', density: 3, mask, avoid: ['rock', 'tree'], minSpacing: seed % 2 ? 0.4 : 0, ...plant },
  ]
  const pond = { areas: [{ center: [5, 5], radius: 2, level: -1, feather: 2 }] }
  const field = {
    polygon: [
      [-13, -12],
      [14, -9],
      [9, 13],
      [-10, 9],
    ],
    feather: 3,
  }
  return { seed, hills: { height: 6, scale: 20 }, layers: [{ areas: [field], plants }, pond, ...above] }
}

describe.each(Object.entries(POPULATIONS))('%s', (technique, population) => {
  test.each([1, 2, 3, 4])('does not depend on tile size or query order (seed %i)', (seed) => {
    const description = scene(seed, { population }, [ROAD])
    const whole = createLandscape(description).plantsIn('p', square(16))
    const random = createRandom(seed)
    const count = [2, 5, 8, 13][seed - 1]
    const landscape = createLandscape(description)
    const pieces = Array.from({ length: count * count }, (_, index) => [random(), index])
      .sort(([a], [b]) => a - b)
      .flatMap(([, index]) =>
        landscape.plantsIn('p', cellOf(square(16), count, index % count, Math.floor(index / count))),
      )
    expect(whole.length).toBeGreaterThan(100)
    expect(new Set(whole.map((plant) => plant.id)).size).toBe(whole.length)
    expect(printed(pieces)).toEqual(printed(whole))
  })

  test.each([1, 2])('a lower limit gives a prefix of the order (seed %i)', (seed) => {
    const planting = worldOf(scene(seed, { population })).planting('p')
    const limit = planting.plan.density / 3
    const [few, early] = [[], []]
    planting.forEachPlant(square(16), limit, (site) => few.push(site.key))
    planting.forEachPlant(square(16), planting.plan.density, (site) => site.order < limit && early.push(site.key))
    expect(few.length).toBeGreaterThan(20)
    expect(few.sort()).toEqual(early.sort())
  })

  test.each(technique === 'noise' || technique === 'points' ? [] : [1, 2])(
    'a higher density moves no plant (seed %i)',
    (seed) => {
      const [sparse, dense] = [1.3, 4].map((density) =>
        createLandscape(scene(seed, { population, density })).plantsIn('p', square(16)),
      )
      expect(dense.length).toBeGreaterThan(sparse.length * 1.5)
      expect(missingFrom(sparse, dense)).toEqual([])
    },
  )

  test.each([1, 2])('a road only hides plants (seed %i)', (seed) => {
    const [before, after] = [[], [ROAD]].map((above) =>
      createLandscape(scene(seed, { population, avoid: [] }, above)).plantsIn('p', square(16)),
    )
    expect(after.length).toBeLessThan(before.length)
    expect(missingFrom(after, before)).toEqual([])
  })

  test('does not depend on tile size on a surface', () => {
    const surface = slabs([
      [-16, -16, 3, 16, 0],
      [3, -16, 16, 16, 1],
      [-4, -4, 4, 4, 5],
    ])
    const planting = worldOf(
      { layers: [{ plants: [{ name: 'p', density: 2, minSpacing: 0.3, population }] }] },
      surface,
    ).planting('p')
    const pieces = Array.from({ length: 49 }, (_, n) =>
      plantsIn(planting, cellOf(square(17), 7, n % 7, Math.floor(n / 7))),
    )
    expect(pieces.flat().length).toBeGreaterThan(300)
    expect(printed(pieces.flat())).toEqual(printed(plantsIn(planting, square(17))))
  })
})

describe('a signature', () => {
  const ring = (x, z, r) => [
    [x - r, z - r],
    [x + r, z - r],
    [x + r, z + r],
    [x - r, z + r],
  ]
  const changes = {
    road: (d, x, z) =>
      d.layers.push({
        areas: [
          {
            path: [
              [x, z],
              [x + 2, z + 1],
            ],
            width: 1.5,
          },
        ],
      }),
    level: (d, x, z) => d.layers.unshift({ areas: [{ center: [x, z], radius: 1, level: 3 }] }),
    hole: (d, x, z) => (d.layers[0].areas[0].holes = [ring(x, z, 2)]),
    clearing: (d, x, z) => (d.clearings = [{ outlines: [ring(x, z, 1)], margin: 0.5 }]),
    seed: (d) => (d.seed += 10),
    hills: (d) => d.hills.height++,
    rule: (d) => (d.layers[0].rule = { slope: [0, 10] }),
    scale: (d) => (d.layers[0].plants[2].scale = 3),
    'an avoided density': (d) => (d.layers[0].plants[1].density = 1),
    'a footprint two links away': (d) => (d.layers[0].plants[0].footprint = 2),
  }

  test.each(Object.keys(changes))('follows %s', (name) => {
    for (const seed of [1, 2]) {
      const random = createRandom(seed)
      const description = scene(seed, {})
      const changed = structuredClone(description)
      changed.layers[0].plants[2].mask = description.layers[0].plants[2].mask
      changes[name](changed, random() * 10 - 8, random() * 10 - 8)
      const [before, after] = [description, changed].map((each) => worldOf(each).planting('p'))
      let altered = 0
      for (let index = 0; index < 144; index++) {
        const tile = cellOf(square(15), 12, index % 12, Math.floor(index / 12))
        if (String(printed(plantsIn(before, tile))) === String(printed(plantsIn(after, tile)))) continue
        altered++
        expect(after.signature(tile)).not.toBe(before.signature(tile))
      }
      expect(altered).toBeGreaterThan(0)
    }
  })

  test.each(['road', 'level', 'hole', 'clearing'])('ignores a far %s', (name) => {
    const description = scene(1, { mask: undefined })
    const changed = structuredClone(description)
    changes[name](changed, 7, 7)
    const [before, after] = [description, changed].map((each) =>
      worldOf(each)
        .planting('p')
        .signature(box(-9, -9, -6, -6)),
    )
    expect(after).toBe(before)
  })
})
