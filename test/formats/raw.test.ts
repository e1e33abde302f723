import { loadLandscape } from 'sward/core'
import { readHeightmap, readRaster } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodeRaw } from './encodeTiff'
import { grid, land, largestGap } from './land'

const square = land(40, 40)
const oblong = land(48, 20)
const bytes = square.map((metres) => metres >> 3)
const floats = square.map((metres) => metres + 0.37)

test.each([
  ['16 bits', encodeRaw('Uint16', square), {}, square, 65535],
  ['8 bits', encodeRaw('Uint8', bytes), {}, bytes, 255],
  ['floats', encodeRaw('Float32', floats), {}, floats, 1],
  ['floats that are whole', encodeRaw('Float32', square), {}, square, 1],
  ['flat floats, by name', new Uint8Array(6400), { name: 'A.R32' }, square.map(() => 0), 1],
  ['flat bytes, by URL', new Uint8Array(1600), { name: '/a.r8?v=1.r32' }, square.map(() => 0), 255],
  ['big-endian words', encodeRaw('Uint16', square, 'big'), { byteOrder: 'big' }, square, 65535],
  ['big-endian floats', encodeRaw('Float32', floats, 'big'), { byteOrder: 'big' }, floats, 1],
  [
    'bytes widened to words',
    encodeRaw(
      'Uint16',
      bytes.map((byte) => byte << 8),
    ),
    {},
    bytes,
    65535 / 256,
  ],
  ['an oblong by its width', encodeRaw('Uint16', oblong), { width: 48 }, oblong, 65535],
  ['an oblong by its height', encodeRaw('Uint16', oblong), { height: 20 }, oblong, 65535],
  ['oblong floats', encodeRaw('Float32', oblong), { width: 48, height: 20 }, oblong, 1],
  [
    'heights that spell a signature',
    encodeRaw('Uint16', [0x4949, 42, 7, 8]),
    { format: 'r16' },
    [0x4949, 42, 7, 8],
    65535,
  ],
])('reads %s', async (_, file, options, samples, full) => {
  const { data, width, unit } = await readHeightmap(file, options)
  expect([width, unit]).toEqual([
    samples === oblong ? 48 : Math.sqrt(samples.length),
    full === 1 ? 'metres' : 'fraction',
  ])
  expect(
    largestGap(
      data,
      samples.map((value) => Math.fround(value / full)),
    ),
  ).toBeLessThan(1e-7)
})

test.each([
  ['the other byte order', encodeRaw('Uint16', square, 'big'), {}, /looks big-endian.*byteOrder: 'big'/],
  [
    'a gentle map in it',
    encodeRaw(
      'Uint16',
      grid(256, 256, (x, y) => x + y),
      'big',
    ),
    {},
    /byteOrder: 'big'/,
  ],
  ['floats in it', encodeRaw('Float32', floats, 'big'), {}, /byteOrder: 'big'/],
  ['whole floats in it', encodeRaw('Float32', square, 'big'), {}, /byteOrder: 'big'/],
  ['a little-endian .hgt', encodeRaw('Int16', square), { name: 'a.hgt' }, /byteOrder: 'little'/],
  [
    'an oblong',
    encodeRaw('Uint16', oblong),
    { name: 'a.r16' },
    /1920 bytes are not a square of 16-bit.*width and height/,
  ],
  ['a wrong size', encodeRaw('Uint16', oblong), { width: 48, height: 21 }, /1920 bytes are not 48 × 21/],
  ['noise named as a PNG', new Uint8Array(64), { name: 'a.PNG' }, /format is unknown/],
  ['a side over the limit', new Uint8Array(16386 * 4), { height: 2 }, /16386 × 2.*16385/],
  ['nothing but voids', encodeRaw('Float32', [NaN, NaN, NaN, NaN]), { format: 'r32' }, /every sample is no-data/],
  ['a misspelt option', new Uint8Array(8), { byteOrder: 'BE' }, /byteOrder is "BE".*'little', 'big'/],
])('refuses %s', async (_, file, options, message) => {
  await expect(readHeightmap(file, options)).rejects.toThrow(message)
})

test('knows SRTM by its length, fills its voids, and sizes it by its name', async () => {
  const metres = grid(1201, 1201, (x, y) => x + 2 * y - 400)
  const file = encodeRaw('Int16', metres.with(1201 * 600 + 300, -32768), 'big')
  const unnamed = await readHeightmap(file)
  expect([unnamed.unit, largestGap(unnamed.data, metres)]).toEqual(['metres', 0])

  const { size } = await readHeightmap(file, { name: 'C:\\maps\\S61W070.SRTMGL3.HGT' })
  expect(size[0]).toBeCloseTo(54_953, -2)
  expect(size[1]).toBeCloseTo(111_421, -2)
  expect((await readHeightmap(encodeRaw('Uint16', land(1201, 1201)))).unit).toBe('fraction')
})

test('a description reaches the options, and a File brings its name', async () => {
  const raw = { width: 48, byteOrder: 'big' }
  const heightmap = encodeRaw('Uint16', oblong, 'big')
  const landscape = await loadLandscape({ heightmap, raw, heightRange: [0, 65535] })
  expect(landscape.heightAt(23.5, 9.5)).toBeCloseTo(oblong.at(-1), 2)

  const srtm = await loadLandscape({ heightmap: new File([encodeRaw('Int16', square, 'big')], 'N59E010.hgt') })
  expect(srtm.heightAt(28_000, 0)).toBeGreaterThan(400)
  expect(srtm.heightAt(28_500, 0)).toBeUndefined()
})

test('a mask may be RAW', async () => {
  expect(await readRaster(Uint8Array.of(1, 2, 3, 4), 'mask', 'a.r8')).toMatchObject({ width: 2, full: 255 })
})
