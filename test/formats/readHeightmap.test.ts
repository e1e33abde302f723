import { readHeightmap } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'
import { land, RGB_OF } from './land'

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

const coloured = (toRgb) => encodePng({ width: 24, height: 24, colourType: 2, samples: land(24, 24).flatMap(toRgb) })

test.each([
  ['terrain-rgb', 'terrarium'],
  ['terrarium', 'terrain-rgb'],
])('says that a %s image needs that encoding', async (encoding, other) => {
  const bytes = coloured(RGB_OF[encoding])
  await expect(readHeightmap(bytes)).rejects.toThrow(`Set encoding="${encoding}", or encoding="grey"`)
  await expect(readHeightmap(bytes, { encoding: other })).rejects.toThrow(`Set encoding="${encoding}".`)
  expect((await readHeightmap(bytes, { encoding: 'grey' })).unit).toBe('fraction')
})

test.each([
  ['grey', (level) => [level, level, level]],
  ['red', (level) => [level, 0, 0]],
  ['tinted', (level) => [level, level >> 1, 200]],
])('does not take a %s image for an encoded one', async (_, toRgb) => {
  const { data } = await readHeightmap(coloured((metres) => toRgb(Math.round(metres / 10))))
  expect(data[0] * 255).toBeCloseTo(110)
})

test('refuses more than 1 GiB without reading it', async () => {
  await expect(readHeightmap(new ArrayBuffer(2 ** 30 + 1))).rejects.toThrow(/limit of 1 GiB/)
})

test('says that a JPEG needs a browser, and checks its size first', async () => {
  const jpeg = (width) => Uint8Array.of(255, 216, 255, 192, 0, 11, 8, 0, 2, width >> 8, width & 255, 1, 1, 17, 0)
  await expect(readHeightmap(jpeg(2))).rejects.toThrow(/JPEG image, which only a browser can decode/)
  await expect(readHeightmap(jpeg(20_000))).rejects.toThrow(/20000 × 2.*16385/)
})
