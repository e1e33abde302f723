import fc from 'fast-check'
import { createLandscape } from 'sward/core'
import { readNelShape, readNelVegetation } from 'sward/formats'
import { describe, expect, test } from 'vitest'
import { f32, f64, i16, shape, u32, vegetable, vegetableSet } from './nelFixtures'

const plantOf = (record, options?) => readNelVegetation(vegetable(record), options).layers[0].plants[0]
const square = (side) => ({ minX: 0, minZ: 0, maxX: side, maxZ: side })

describe('records', () => {
  test('either version is told from a set, by its bytes', () => {
    expect(plantOf({ version: 0 })).toEqual(plantOf({ version: 1 }))
    expect(readNelVegetation(vegetableSet([{}]).buffer).layers[0].plants).toEqual([plantOf({})])
    expect(readNelVegetation(vegetableSet([]))).toEqual({
      layers: [{ name: 'vegetation', plants: [] }],
      notes: ['The set has no plants.'],
    })
  })

  test('a plant may follow another plant of the set, and keep to a mesh', () => {
    const set = vegetableSet([{ name: 'a.veget' }, { name: 'b.veget' }])
    const following = (of) => ({ plants: { b: { on: 'Lawn', rule: { near: { of, distance: [0, 1] } } } } })
    expect(readNelVegetation(set, following('a')).layers[0].plants[1].rule.near.of).toBe('a')
    expect(() => readNelVegetation(set, following('c'))).toThrow('follows "c", but no plant has that name')
  })

  test('rotations turn to Y up, and scales of 0 mean 1', () => {
    const plant = plantOf({ rx: [0.1, 0.2, 3], ry: [0.3, 0.4, 5], rz: [0.5, 6, 7], sxy: [0, 0, 1], sz: [0, 0, 2] })
    expect(plant.scale).toBe(1)
    expect(plant.rotation).toEqual({
      x: { base: 0.1, amplitude: 0.2, frequency: 3 },
      y: { base: 0.5, amplitude: 6, frequency: 7 },
      z: { base: -0.3, amplitude: -0.4, frequency: 5 },
    })
  })

  test('what does not fit is noted', () => {
    const colors = Array.from({ length: 31 }, (_, index) => [index / 30, 0, 1, 0.5])
    const record = { name: 'Herbe.veget', density: [0, 1e5, 1], sxy: [-1, 0, 1], rx: [0, 1, 1], cos: [-2, 4], colors }
    const { layers, notes } = readNelVegetation(vegetable(record))
    expect(layers[0].plants[0].tint.gradient.slice(14)).toEqual(['#ee00ff', '#ff00ff'])
    for (const words of [/capped at 10000/, /resampled to 16/, /alpha/, /Rx or Ry/, /within 44%/])
      expect(notes).toContainEqual(expect.stringMatching(words))
  })

  test.each([
    ['Ju_HerbeFleurA', 'flower'],
    ['FO_Fougère', 'fern'],
    ['Ju_BuissonPlateau', 'shrub'],
    ['Fy_CaillouxA', 'rock'],
    ['TR_Lichen_C', 'moss'],
    ['Ju_DebrisD', 'leaves'],
    ['Ju_HerbeSeche', 'grass'],
    ['Zork', 'grass'],
  ])('%s stands in as %s', (name, builtIn) => {
    const { layers, notes } = readNelVegetation(vegetable({ name: `${name}.veget` }))
    const [plant] = layers[0].plants
    expect([plant.name, plant.type ?? plant.kind]).toEqual([name, builtIn])
    expect(notes[0]).toMatch(new RegExp(`${name}.*built-in ${builtIn}`))
  })

  test('mapped shapes share one map, and named sets fit in one landscape', () => {
    const triangle = readNelShape(shape())
    const set = vegetableSet([{ name: 'A.veget' }, { name: 'A.VEGET' }, { name: 'B.veget' }, { name: 'C.veget' }])
    const plants = { a: triangle, 'b.VEGET': { src: '/b.glb', wind: { bend: 0 } }, c: 'reed', typo: 'fern' }
    const { layers, notes } = readNelVegetation(set, { plants, map: '/atlas.png', name: 'wood' })
    expect(layers[0].plants).toMatchObject([
      { name: 'wood/A', shape: triangle, map: '/atlas.png' },
      { name: 'wood/A2', shape: triangle, map: '/atlas.png' },
      { name: 'wood/B', src: '/b.glb', wind: { bend: 0, frequency: 1 } },
      { name: 'wood/C', type: 'reed' },
    ])
    expect(notes.filter((note) => note.includes('option'))).toEqual([expect.stringContaining('"typo"')])
    const both = createLandscape({ height: 0, layers: [...readNelVegetation(set).layers, ...layers] })
    expect(both.plantsIn('wood/A', square(10)).length).toBeGreaterThan(80)
    expect(() => readNelVegetation(set, { plants: { a: '/a.glb' } })).toThrow(/"A.veget".*Use \{ src \}/)
  })
})

describe('planted counts', () => {
  test('density (−90, 135) gives about 0.6 plants per m²', () => {
    const landscape = createLandscape({ height: 0, layers: [{ plants: [plantOf({ density: [-90, 135, 0.5] })] }] })
    const density = landscape.plantsIn('Caillou', square(150)).length / 150 ** 2
    expect(density).toBeGreaterThan(0.5)
    expect(density).toBeLessThan(0.75)
  })

  test.each([
    [0.5, 1.5],
    [0, 2],
    [-0.98826, 2.9883],
    [-1, 0.77689],
    [-0.64383, 1],
    [-2.0491, 0.049068],
    [0.6, 0.9],
  ])('slopes follow the parabola from %f to %f', (min, max) => {
    const { layers, notes } = readNelVegetation(vegetable({ cos: [min, max], density: [99, 0, 1], maxDensity: 20 }))
    expect(notes.join()).not.toMatch(/cosines/)
    for (const cos of [1, 0.8, 0.55, 0.3]) {
      const rise = Math.sqrt(1 - cos * cos) / cos
      const planted = createLandscape({ height: (x) => rise * x, layers }).plantsIn('Caillou', square(12)).length
      const factor = Math.max(0, 1 - ((2 * cos - min - max) / (max - min)) ** 2)
      expect(planted / (20 * (144 / cos))).toBeCloseTo(factor, 1)
    }
  })

  test('a ceiling is measured from straight down, and an empty range means every slope', () => {
    const { type, maxSlope, softness } = plantOf({ cos: [-1.5, -0.5] }).facing
    expect([type, maxSlope, softness]).toEqual(['ceiling', expect.closeTo(60, 1), expect.closeTo(60, 1)])
    expect(plantOf({ cos: [0.3, 0.3] }).facing).toEqual({ type: 'ground', maxSlope: 180, softness: 0 })
  })
})

describe('shapes', () => {
  test('are turned to Y up, whatever their header', () => {
    for (const header of [1, 2, 3]) {
      expect(readNelShape(shape({ header }))).toMatchObject({
        positions: [0, 3, -2, 1, 3, -2, 2, 3, -2],
        uvs: [0, 1, 0.5, 1, 1, 1],
        bendWeights: [0, 0.25, 0.5],
      })
    }
  })

  test('may hold other number types and slots', () => {
    const slots = {
      0: [6, (vertex) => [vertex, 0, 1].map(f64)],
      2: [5, (vertex) => [vertex, -1].map(i16)],
      10: [12, () => [1, 2, 3, 4]],
      14: [1, () => f32(NaN)],
    }
    const { positions, uvs, bendWeights } = readNelShape(shape({ slots }))
    expect([positions, uvs, bendWeights]).toEqual([[0, 1, 0, 1, 1, 0, 2, 1, 0], [0, -1, 1, -1, 2, -1], undefined])
  })

  test.each([
    [[1, 1, 0, 1], { lighting: 'dynamic', alphaBlend: false, bestSided: false }],
    [[1, 1, 1, 1], { lighting: 'baked', alphaBlend: true, bestSided: true }],
    [[0, 0, 1, 1], { lighting: 'unlit', alphaBlend: false, bestSided: false, doubleSided: false }],
  ])('flags %j choose a valid pass', (flags, pass) => {
    expect(readNelShape(shape({ flags, bestSided: 1 }))).toMatchObject(pass)
  })
})

describe('damage', () => {
  const set = vegetableSet([{ colors: [[1, 1, 1, 1]] }, { name: 'Herbe.veget', distType: 3 }])
  const readers = [
    ['a set', set, readNelVegetation],
    ['a record', vegetable(), readNelVegetation],
    ['a shape', shape(), (bytes) => ({ layers: [{ plants: [{ shape: readNelShape(bytes) }] }] })],
  ]
  const patched = (bytes, offset, patch) => Uint8Array.from(bytes, (byte, index) => patch[index - offset] ?? byte)

  test.each([
    [patched(set, 1, u32(2 ** 32 - 1)), /byte 1, 4294967295 plants/],
    [patched(set, 6, u32(2 ** 31)), /byte 6, 2147483648 letters/],
    [patched(set, 24, f32(NaN)), /byte 24, Density is NaN/],
    [patched(set, 0, [2]), /byte 0, the version .* is 2/],
    [vegetable({ frequency: 99 }), /"Caillou" at byte 0.*wind\.frequency is 99/],
    [vegetableSet(Array(257).fill({})), /byte 1, the number of plants is 257/],
    [Uint8Array.of(...set, 0), /1 more bytes follow/],
    [shape(), /readNelShape/],
    ['/plants.vegetset', /readSource/],
  ])('is named (%#)', (bytes, message) => {
    expect(() => readNelVegetation(bytes)).toThrow(message)
  })

  test('is named in shapes', () => {
    expect(() => readNelShape(shape({ indices: [0, 1, 3] }))).toThrow(/byte \d+, an index is 3/)
    expect(() => readNelShape(patched(shape(), 45, u32(2 ** 30)))).toThrow(/byte 45, 1073741824 vertices/)
    expect(() => readNelShape(set)).toThrow(/readNelVegetation/)
  })

  test.each(readers)('%s cut anywhere is refused with an offset', (_, bytes, read) => {
    for (let length = 0; length < bytes.length; length++)
      expect(() => read(bytes.subarray(0, length))).toThrow(/^Cannot read the NeL .* at byte \d+/)
  })

  test.each(readers)('%s with changed bytes gives valid JSON or an offset', (_, bytes, read) => {
    const patch = fc.oneof(fc.uint8Array({ minLength: 1, maxLength: 4 }), fc.float({ min: -9, max: 9 }).map(f32))
    const edits = fc.array(fc.tuple(fc.noBias(fc.nat(bytes.length - 1)), patch), { minLength: 1, maxLength: 3 })
    const outcomes = new Set()
    const property = fc.property(edits, (changes) => {
      let layers
      try {
        layers = read(changes.reduce((file, [offset, values]) => patched(file, offset, values), bytes)).layers
      } catch (error) {
        outcomes.add('refused')
        return void expect(error.message).toMatch(/^Cannot read the NeL .* at byte \d+/)
      }
      outcomes.add('read')
      expect(createLandscape({ layers }).toJSON().layers).toEqual(JSON.parse(JSON.stringify(layers)))
    })
    fc.assert(property, { seed: 5, numRuns: 600 })
    expect(outcomes.size).toBe(2)
  })
})
