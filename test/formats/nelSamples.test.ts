import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { readNelShape, readNelVegetation } from 'sward/formats'
import { beforeEach, expect, test } from 'vitest'
import { sharedDataFolder } from '../../scripts/sharedData.js'
import { skipWithoutSharedData } from '../support/sharedData'

const load = (file) => readFileSync(join(sharedDataFolder, 'nel', file))
const plantsOf = (file, options?) => readNelVegetation(load(file), options).layers[0].plants
const near = (value) => expect.closeTo(value, 3)
const noise = (base, amplitude, frequency) => ({
  base: near(base),
  amplitude: near(amplitude),
  frequency: near(frequency),
})
const slope = (cos) => expect.closeTo((Math.acos(cos) * 180) / Math.PI, 1)
const ground = (cos) => ({ type: 'ground', maxSlope: slope(cos), softness: slope(cos) })
const ceiling = (cos) => ({ ...ground(-cos), type: 'ceiling' })
const wall = (min, max) => ({ type: 'wall', minSlope: slope(max), maxSlope: slope(min) })

beforeEach((context) => skipWithoutSharedData(context))

// The values are those of the samples' SOURCES.md: name, range, density, cap, facing, colours and bend frequency.
const SETS = {
  fyros_route: [['Fy_CaillouxA', 50, [-90, 135, 0.5], undefined, ground(0.5), 4, 1]],
  jungle_plateauherbe: [
    ['Ju_HerbeSeche', 20, [-5, 12, 1], undefined, ground(0), undefined, 1],
    ['Ju_DebrisD', 20, [-3, 5, 0.25], undefined, ground(0), 3, 1],
    ['Ju_DebrisC', 30, [-3, 5, 0.5], undefined, ground(0), 3, 1],
    ['Ju_HerbeFleurA', 30, [-45, 62, 0.11], undefined, ground(0), 2, 1],
    ['Ju_HerbeSeche2', 50, [-1.5, 3, 1], undefined, ground(0), 2, 1],
    ['Ju_BuissonPlateau', 50, [-1.5, 2.35, 0.11], undefined, ground(0), 2, 1],
    ['Ju_HerbeFleurB', 50, [-45, 60, 0.11], undefined, ground(0), 2, 1],
  ],
  tryker_racines: [
    ['TR_Mushroom_B', 20, [-20, 28, 0.29007], undefined, wall(-1, 0.77689), 4, 0.4],
    ['TR_Lichen_B', 20, [-4, 9, 0.73003], undefined, wall(-0.64383, 1), 3, 0.4],
    ['TR_Mushroom_A', 30, [-10, 16, 0.24008], undefined, ground(-0.98826), 4, 0.4],
    ['TR_Leaves', 30, [-10, 16, 0.090091], undefined, ground(-0.5), 4, 0.25],
    ['TR_Lichen_A', 30, [-1, 5, 0.69003], undefined, ceiling(0.049068), 3, 0.4],
    ['TR_Lichen_C', 40, [-5, 14, 0.2], 1, ceiling(-0.28441), 2, 0.4],
    ['TR_Lichen_C2', 50, [-5, 12, 0.5], 1, ceiling(-0.72), 2, 0.4],
  ],
}

test.each(Object.entries(SETS))('%s.vegetset', (set, rows) => {
  const { layers, notes } = readNelVegetation(load(`${set}.vegetset`))
  expect(JSON.parse(JSON.stringify(layers))).toStrictEqual(layers)
  expect(notes.join()).not.toMatch(/cosines/)
  const found = layers[0].plants.map(({ name, fadeDistance, population, facing, tint, wind }) => {
    return [name, fadeDistance, population, population.maxDensity, facing, tint?.gradient.length, wind.frequency]
  })
  expect(found).toMatchObject(rows.map((row) => row.with(2, noise(...row[2]))))
})

test.each([
  ['ground_pebbles', 'fyros_route', 0],
  ['ground_no_colours', 'jungle_plateauherbe', 0],
  ['wall_mushroom', 'tryker_racines', 0],
  ['ceiling_capped', 'tryker_racines', 5],
])('%s.vegetdesc is its record of %s', (file, set, index) => {
  expect(plantsOf(`${file}.vegetdesc`)).toEqual([plantsOf(`${set}.vegetset`)[index]])
})

test('scales, rotations, wind and colours', () => {
  const [pebbles] = plantsOf('ground_pebbles.vegetdesc')
  expect(pebbles).toMatchObject({
    scale: { horizontal: noise(1, 2, 5), vertical: noise(0.25, 1.5, 5) },
    rotation: { x: 0, y: noise(0, 52.36, 10), z: 0 },
    wind: { bend: noise(0.5, 0.5, 0.1), phase: noise(0, 2, 0.1) },
    tint: { at: noise(-1, 3, 5) },
    tilt: 1,
  })
  expect(pebbles.tint.gradient[0]).toBe('#ebe1be')
  expect(plantsOf('ceiling_capped.vegetdesc')[0]).toMatchObject({
    scale: { horizontal: noise(0.17795, 0.35589, 5), vertical: noise(0.52583, 1.0517, 5) },
    rotation: { x: noise(-0.34907, 0.69813, 0.1) },
  })
})

test('the synthetic shapes', () => {
  expect(readNelShape(load('synthetic_v0.veget'))).toStrictEqual({
    positions: [-0.25, 0, 0, 0.25, 0, 0, 0, 1, 0],
    uvs: [0, 1, 1, 1, 0.5, 0],
    bendWeights: [0, 0, 1],
    indices: [0, 1, 2],
    ...{ lighting: 'unlit', bestSided: false, doubleSided: true, alphaBlend: false, bendCenter: 'origin' },
  })
  expect(readNelShape(load('synthetic_v1.veget'))).toStrictEqual({
    positions: [-0.5, 0, 0, 0.5, 0, 0, 0.5, 0.75, 0, -0.5, 0.75, 0],
    normals: Array(4).fill([0, 0, 1]).flat(),
    uvs: [0, 1, 1, 1, 1, 0, 0, 0],
    bendWeights: [0, 0, 0.5, 0.5],
    indices: [0, 1, 2, 0, 2, 3],
    ...{ lighting: 'baked', bestSided: true, doubleSided: true, alphaBlend: true, bendCenter: 'ground' },
  })
})
