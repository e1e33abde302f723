import fc from 'fast-check'
import { zlibSync } from 'fflate'
import { PNG } from 'pngjs'
import { readRaster } from 'sward/formats'
import { describe, expect, test } from 'vitest'
import { CHANNELS, encodePng, pngOfChunks, uint32 } from '../support/encodePng'

const DEPTHS = { 0: [1, 2, 4, 8, 16], 2: [8, 16], 3: [1, 2, 4, 8], 4: [8, 16], 6: [8, 16] }
const KINDS = Object.entries(DEPTHS).flatMap(([type, depths]) =>
  depths.flatMap((depth) => [false, true].map((interlaced) => ({ colourType: Number(type), depth, interlaced }))),
)
const SIZES = [
  [1, 1],
  [1, 9],
  [9, 1],
  [3, 2],
  [8, 8],
  [21, 13],
]

const randomValues = (count, max) => fc.sample(fc.noBias(fc.nat(max)), { numRuns: count, seed: count })
const pixelsOf = (values, channels) =>
  Array.from({ length: values.length / channels }, (_, i) => values.slice(i * channels, (i + 1) * channels))
const plain = (raster) => ({ ...raster, data: Array.from(raster.data) })
const text = (string) => Uint8Array.from(string, (letter) => letter.charCodeAt(0))

describe.each(KINDS)('colour type $colourType, $depth bits, interlaced: $interlaced', (kind) => {
  const channels = CHANNELS[kind.colourType]
  const full = 2 ** kind.depth - 1
  const palette = kind.colourType === 3 ? randomValues(3 * (full + 1), 255) : undefined
  const images = SIZES.map(([width, height]) => {
    const samples = randomValues(width * height * channels, full)
    return { ...kind, width, height, samples, chunks: palette ? { PLTE: palette } : {} }
  })
  const colourOf = (index) => palette.slice(index * 3, index * 3 + 3)

  test('gives the stored values', async () => {
    for (const image of images) {
      const { width, height, samples } = image
      const expected = palette
        ? { data: samples.flatMap(colourOf), channels: 3, full: 255 }
        : { data: samples, channels, full }
      expect(plain(await readRaster(encodePng(image)))).toEqual({ width, height, ...expected })
    }
  })

  test('agrees with pngjs', async () => {
    const bytes = encodePng(images.at(-1))
    const raster = await readRaster(bytes)
    const rgba = PNG.sync.read(Buffer.from(bytes), { skipRescale: true }).data
    const kept = [[0], [0, 3], [0, 1, 2], [0, 1, 2, 3]][raster.channels - 1]
    expect(Array.from(raster.data)).toEqual(Array.from(rgba).filter((_, i) => kept.includes(i % 4)))
  })

  if (channels % 2 === 0) return
  test('turns tRNS into alpha and keeps the colour under it', async () => {
    for (const image of images) {
      const key = image.samples.slice(0, channels)
      const tRNS = palette ? [77] : key.flatMap((value) => [value >> 8, value & 255])
      const data = pixelsOf(image.samples, channels).flatMap((pixel) =>
        palette ? [...colourOf(pixel[0]), pixel[0] === 0 ? 77 : 255] : [...pixel, `${pixel}` === `${key}` ? 0 : full],
      )
      const raster = await readRaster(encodePng({ ...image, chunks: { ...image.chunks, tRNS } }))
      expect(plain(raster)).toMatchObject({ data, channels: palette ? 4 : channels + 1 })
    }
  })
})

const image = { width: 16, height: 16, samples: randomValues(256, 255) }
const png = encodePng(image)

test('ignores gamma, a broken profile, a suggested palette and bytes after the end', async () => {
  const chunks = { gAMA: uint32(22727), iCCP: [65, 0, 0, 1, 2, 3], PLTE: [1, 2, 3] }
  const bytes = encodePng({ width: 1, height: 1, colourType: 2, samples: [10, 128, 200], chunks })
  expect(plain(await readRaster(Uint8Array.of(...bytes, 1, 2, 3))).data).toEqual([10, 128, 200])
})

test('takes an ArrayBuffer or a view into a larger buffer, and leaves it unchanged', async () => {
  const view = Uint8Array.of(9, ...png, 9).subarray(1, -1)
  expect(plain(await readRaster(view)).data).toEqual(image.samples)
  expect(plain(await readRaster(png.slice().buffer)).data).toEqual(image.samples)
  expect(view).toEqual(png)
})

test('takes the longest side allowed', async () => {
  const bytes = encodePng({ width: 16385, height: 1, samples: new Uint8Array(16385) })
  expect((await readRaster(bytes)).width).toBe(16385)
})

const claiming = (width, height, { depth = 16, pixels = zlibSync(new Uint8Array(3)) } = {}) =>
  pngOfChunks([
    ['IHDR', [...uint32(width), ...uint32(height), depth, 6, 0, 0, 0]],
    ['IDAT', pixels],
    ['IEND', []],
  ])

test.each([
  ['an empty file', new Uint8Array(), /empty\. Export/],
  ['an HTML page', text('\n <!DOCTYPE html><html>'), /HTML page.*missing file.*check the URL/],
  ['a JPEG', text('\xff\xd8\xff\xe0'), /JPEG is damaged/],
  ['a WebP', text('RIFF\n\0\0\0WEBPVP8'), /WebP is damaged.*truncated/],
  ['a TIFF', text('II*\0'), /TIFF is damaged/],
  ['an EXR', text('v/1\x01'), /EXR is damaged/],
  ['a Git LFS pointer', text('version https://git-lfs.github.com/spec/v1'), /git lfs pull/],
  ['unknown bytes', Uint8Array.of(1, 2, 171), /unknown.*01 02 ab.*Convert/],
  ['a URL', '/map.png', /not a Uint8Array.*readSource/],
  ['converted line ends', png.filter((_, i) => i !== 4), /text mode/],
  ['a flipped bit', png.with(50, png[50] ^ 1), /chunk at byte 33 fails its checksum/],
  ['a side over the limit', claiming(2, 16386), /2 × 16386.*16385.*Scale it down/],
  ['an absurd size', claiming(2 ** 32 - 1, 2 ** 32 - 1), /4294967295 × 4294967295/],
  ['a side of zero', claiming(0, 4), /0 × 4/],
  ['an impossible depth', claiming(1, 1, { depth: 4 }), /no 4-bit colour type 6/],
  ['a huge header on a tiny file', claiming(16385, 16385), /less pixel data/],
  ['pixels that are not zlib', claiming(1, 1, { pixels: [1, 2, 3, 4] }), /does not inflate/],
  ['a tiny header on huge data', claiming(1, 1, { pixels: zlibSync(new Uint8Array(1e7)) }), /more pixel data/],
  ['a short last row', encodePng({ ...image, editRows: (rows) => rows.slice(0, -1) }), /less pixel data/],
  ['an unknown row filter', encodePng({ ...image, editRows: (rows) => rows.with(0, 9) }), /do not decode/],
  ['a missing palette', encodePng({ ...image, colourType: 3 }), /palette is missing/],
  ['a short palette', encodePng({ ...image, colourType: 3, chunks: { PLTE: [0, 0, 0] } }), /palette of 1 colours/],
])('refuses %s with the label and the cause', async (_, bytes, cause) => {
  const reading = readRaster(bytes, 'the "road" mask')
  await expect(reading).rejects.toThrow('Cannot read the "road" mask: ')
  await expect(reading).rejects.toThrow(cause)
})

test('reports a file cut at any byte', async () => {
  for (let length = 4; length < png.length; length++) {
    await expect(readRaster(png.subarray(0, length))).rejects.toThrow(`truncated at byte ${length}.`)
  }
})

test('no changed byte gives wrong pixels', async () => {
  for (let i = 0; i < png.length; i++) {
    for (const flipped of [1, 32, 255]) {
      await readRaster(png.with(i, png[i] ^ flipped)).then(
        (raster) => expect(plain(raster).data).toEqual(image.samples),
        (error) => expect(error.message).toMatch(/damaged|truncated|unknown/),
      )
    }
  }
})
