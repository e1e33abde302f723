import { readHeightmap } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'
import { grid, largestGap, RGB_OF } from './land'

const slope = grid(20, 20, (x, y) => 500 + 2 * x + 3 * y)

test.each([
  ['terrain-rgb', -9999],
  ['terrarium', -9999],
  ['terrarium', -32_767],
])('a pixel of %s that holds the no-data value %d is filled', async (encoding, mark) => {
  const samples = slope.with(210, mark).flatMap(RGB_OF[encoding])
  const { data } = await readHeightmap(encodePng({ width: 20, height: 20, colourType: 2, samples }), { encoding })
  expect(largestGap(data, slope)).toBeLessThan(0.1)
})
