import { readHeightmap } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'

const row = (colourType, depth, samples) => encodePng({ width: 2, height: 1, colourType, depth, samples })

test('keeps all 65,536 levels of 16-bit grey', async () => {
  const samples = Array.from({ length: 65536 }, (_, level) => level)
  const { data, ...rest } = await readHeightmap(encodePng({ width: 512, height: 128, depth: 16, samples }))
  expect(rest).toEqual({ width: 512, height: 128, unit: 'fraction' })
  expect(Array.from(data, (fraction) => Math.round(fraction * 65535))).toEqual(samples)
})

test.each([
  ['2-bit grey', row(0, 2, [1, 3]), 1 / 3],
  ['grey under zero alpha', row(4, 8, [51, 0, 255, 0]), 0.2],
  ['16-bit RGB', row(2, 16, [7, 7, 7, 65535, 65535, 65535]), 7 / 65535],
])('maps the full range of %s onto 0..1', async (_, bytes, first) => {
  expect((await readHeightmap(bytes)).data).toEqual(Float32Array.of(first, 1))
})

test.each([
  ['terrain-rgb', row(6, 8, [1, 134, 160, 255, 1, 134, 155, 0]), [0, -0.5]],
  ['terrarium', row(2, 8, [137, 219, 68, 127, 255, 0]), [2523.265625, -1]],
])('%s gives metres', async (encoding, bytes, metres) => {
  expect(await readHeightmap(bytes, { encoding })).toMatchObject({ data: Float32Array.from(metres), unit: 'metres' })
})

test.each([
  ['terrarium', row(0, 8, [1, 2]), /the valley.*needs 8-bit colour.*8-bit grey.*heightRange/],
  ['terrain-rgb', row(2, 16, [1, 2, 3, 4, 5, 6]), /the valley.*16-bit colour/],
  ['mapbox', row(2, 8, [1, 2, 3, 4, 5, 6]), /encoding is "mapbox".*'terrain-rgb', 'terrarium'/],
  [undefined, new Uint8Array(), /the valley.*empty/],
])('says why encoding %s cannot read a file', async (encoding, bytes, message) => {
  await expect(readHeightmap(bytes, { encoding, label: 'the valley' })).rejects.toThrow(message)
})
