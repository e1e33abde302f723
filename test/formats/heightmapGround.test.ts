import { createLandscape, loadLandscape } from 'sward/core'
import { readHeightmap } from 'sward/formats'
import { describe, expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'
import { grid, land, largestGap } from './land'

const SIDE = 97
const STEPS = { heightRange: [0, 255] }
const heightsOf = (landscape) => grid(SIDE, SIDE, (x, y) => landscape.heightAt(x - 48, y - 48))
const smooth = (levels) =>
  heightsOf(createLandscape({ heightmap: { data: Uint8Array.from(levels), width: SIDE, height: SIDE }, ...STEPS }))

describe('an 8-bit map', () => {
  test.each([
    [0.05, 0],
    [0.06, 0.08],
    [0.3, 0.1],
    [0.7, 0.9],
  ])('of a slope of %f by %f steps a sample loses its terraces', (alongX, alongZ) => {
    const levels = grid(SIDE, SIDE, (x, y) => Math.round(20 + alongX * x + alongZ * y))
    const heights = smooth(levels)
    expect(largestGap(heights, levels)).toBeLessThan(0.5)
    const rises = grid(50, 50, (x, y) => heights[(y + 22) * SIDE + x + 23] - heights[(y + 22) * SIDE + x + 22])
    expect(
      largestGap(
        rises,
        rises.map(() => alongX),
      ),
    ).toBeLessThan(Math.min(0.12, alongX))
  })

  test('keeps its sea level up to the shore, and the middle of a plateau too', () => {
    const levels = grid(SIDE, SIDE, (x) => Math.min(4, Math.max(0, Math.round((x - 30) / 5))))
    const heights = smooth(levels)
    expect(new Set(heights.filter((_, at) => levels[at] === 0))).toEqual(new Set([0]))
    expect(heights[SIDE * 40 + 75]).toBeCloseTo(4, 5)
  })

  test('is the same ground as a file, as bytes, as a decoded result and as JSON', async () => {
    const samples = land(SIDE, SIDE).map((metres) => metres >> 6)
    const file = encodePng({ width: SIDE, height: SIDE, samples })
    const decoded = await readHeightmap(file)
    expect(Array.from(decoded.data, (fraction) => Math.round(fraction * 255e3) / 1e3)).toEqual(samples)

    const expected = smooth(samples)
    expect(largestGap(expected, samples)).toBeGreaterThan(0.3)
    for (const heightmap of [file, decoded, { data: Uint8Array.from(samples), width: SIDE, height: SIDE }]) {
      const landscape = await loadLandscape({ heightmap, ...STEPS })
      const copy = createLandscape(JSON.parse(JSON.stringify(landscape.toJSON())))
      expect([largestGap(heightsOf(landscape), expected), largestGap(heightsOf(copy), expected)]).toEqual([0, 0])
    }
  })
})

test('finer maps, and floats that lie on 8-bit levels by chance, stay exact', () => {
  const words = Uint16Array.from(grid(SIDE, SIDE, (x) => x >> 3))
  const shape = { width: SIDE, height: SIDE }
  const fine = createLandscape({ heightmap: { data: words, ...shape }, heightRange: [0, 65535] })
  expect(largestGap(heightsOf(fine), words)).toBeLessThan(1e-5)
  const fifths = grid(SIDE, SIDE, (x) => Math.floor(x / 20) / 5)
  const stairs = createLandscape({ heightmap: { data: fifths, ...shape, unit: 'fraction' }, heightRange: [0, 1] })
  expect(largestGap(heightsOf(stairs), fifths)).toBeLessThan(1e-7)
})

test.each([7, 8])('datum lowers a map of side %i', (side) => {
  const heightmap = { data: land(side, side), width: side, height: side }
  const at = (datum, x) => createLandscape({ heightmap, datum }).heightAt(x, 0)
  expect(at(250, 2)).toBeCloseTo(at(undefined, 2) - 250, 9)
  expect(at('center', 0)).toBeCloseTo(0, 9)
  expect(at('center', 2)).toBeCloseTo(at(0, 2) - at(0, 0), 9)
})

test.each([
  [{ datum: 5 }, /datum does not apply.*hills/],
  [{ height: 0, raw: {} }, /raw does not apply.*height/],
  [{ heightmap: '/a.png', datum: 'centre' }, /datum is "centre".*'center'/],
  [{ heightmap: { data: [0, 0, 0, 0], width: 2, height: 2 }, raw: {} }, /raw applies to files/],
])('refuses %j', (description, message) => {
  expect(() => createLandscape(description)).toThrow(message)
})

test('refuses a file of one row', async () => {
  const heightmap = encodePng({ width: 3, height: 1, samples: [1, 2, 3] })
  await expect(loadLandscape({ heightmap })).rejects.toThrow(/3 × 1 samples.*at least 2/)
})
