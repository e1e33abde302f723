import { createLandscape, loadLandscape } from 'sward/core'
import { readHeightmap, readRaster } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodeTiff, placed } from './encodeTiff'
import { grid, land, largestGap } from './land'

const image = { width: 31, height: 11, samples: land(31, 11) }
const UTM = placed([500_000, 5_200_000], [10, 20], { 1024: 1, 3072: 32632 })

test.each([
  ['floats', {}],
  ['signed words', { type: 'Int16' }],
  ['a predictor', { type: 'Int16', predictor: true }],
  ['big-endian floats', { bigEndian: true }],
  ['a big-endian predictor', { type: 'Int16', predictor: true, bigEndian: true }],
  ['unsigned words on a map', { type: 'Uint16', tags: UTM }],
])('reads %s as metres', async (_, options) => {
  const { data, width, unit } = await readHeightmap(encodeTiff({ ...image, ...options }))
  expect([width, unit, largestGap(data, image.samples)]).toEqual([31, 'metres', 0])
})

test('unsigned words on no map are an integer image, as a heightmap and as a mask', async () => {
  const file = encodeTiff({ ...image, type: 'Uint16' })
  expect(await readHeightmap(file)).toMatchObject({
    unit: 'fraction',
    data: Float32Array.from(image.samples, (v) => v / 65535),
  })
  expect(await readRaster(file)).toMatchObject({ full: 65535, channels: 1, data: Uint16Array.from(image.samples) })
})

test.each([
  ['metres', UTM, [300, 200]],
  ['survey feet', placed([0, 0], [100, 100], { 1024: 1, 3076: 9003 }), [914.4, 304.8]],
  ['degrees at 60° north', placed([10, 60.0055], [0.001, 0.001], { 1024: 2 }), [1674, 1114.1]],
  ['Web Mercator at 60° north', placed([0, 8_399_793], [10, 10], { 1024: 1, 3072: 3857 }), [150, 50]],
])('takes its size from an extent in %s', async (_, tags, expected) => {
  expect(largestGap((await readHeightmap(encodeTiff({ ...image, tags }))).size, expected)).toBeLessThan(0.1)
})

test('turns a south-up file over, and applies its scale and offset', async () => {
  const item = (name, value) => `<Item name="${name}" sample="0">${value}</Item>`
  const metadata = `<GDALMetadata>${item('SCALE', 0.5)}${item('OFFSET', 100)}</GDALMetadata>`
  const tags = { ...placed([0, 0], [1, -1], { 1024: 1 }), 42112: metadata }
  const { data } = await readHeightmap(encodeTiff({ width: 2, height: 2, samples: [2, 4, 6, 8], type: 'Int16', tags }))
  expect([...data]).toEqual([103, 104, 101, 102])
})

test.each([
  ['-9999', -9999, { type: 'Int16' }],
  ['-3.40282346639e+38', -3.4028234663852886e38, {}],
  ['-9999.9', -9999.9, {}],
  ['nan', NaN, { sparseRow: 8 }],
])('fills no-data of %s from its neighbours', async (noData, value, options) => {
  const slope = grid(31, 11, (x, y) => 500 + x + 2 * y)
  const samples = grid(31, 11, (x, y) => (x > 9 && x < 14 && y > 2 && y < 6 ? value : slope[y * 31 + x]))
  const { data } = await readHeightmap(encodeTiff({ ...image, samples, tags: { 42113: noData }, ...options }))
  expect(largestGap(data, slope)).toBeLessThan(0.6)
})

test('the extent is the default size, through JSON and through readHeightmap', async () => {
  const heightmap = encodeTiff({ ...image, tags: UTM })
  const loaded = await loadLandscape({ heightmap })
  const copies = [JSON.parse(JSON.stringify(loaded.toJSON())), { heightmap: await readHeightmap(heightmap) }]
  for (const landscape of [loaded, ...copies.map((description) => createLandscape(description))]) {
    expect([landscape.heightAt(150, 100), landscape.heightAt(151, 0)]).toEqual([image.samples.at(-1), undefined])
  }
  expect((await loadLandscape({ heightmap, size: 10 })).heightAt(5, 5)).toBe(image.samples.at(-1))
})

test.each([
  ['a side over the limit', { 256: ['Uint16', [16386]] }, /16386 × 11.*16385/],
  ['LZMA', { 259: ['Uint16', [34925]] }, /compression \(34925\) is not supported.*Deflate/],
  ['a turned picture', { 274: ['Uint16', [6]] }, /orientation 6.*upright/],
  ['strips past the end', { 279: ['Uint32', Array(11).fill(1e6)] }, /truncated at byte/],
  ['a huge header on a tiny file', { 257: ['Uint16', [16000]] }, /pixels are missing/],
])('refuses %s', async (_, tags, message) => {
  await expect(readHeightmap(encodeTiff({ ...image, tags }))).rejects.toThrow(message)
})

test('reports a file that is cut short', async () => {
  const file = encodeTiff(image)
  for (let length = 4; length < file.length - 4; length += 13) {
    await expect(readHeightmap(file.subarray(0, length))).rejects.toThrow(/TIFF is damaged/)
  }
})

test('a mask of floats keeps every channel', async () => {
  const thrice = (value) => ['Uint16', [value, value, value]]
  const tags = { 256: ['Uint16', [2]], 258: thrice(32), 262: ['Uint16', [2]], 277: ['Uint16', [3]], 339: thrice(3) }
  const samples = [0, 0.25, 0.5, 1, 0.75, 0]
  const raster = await readRaster(encodeTiff({ width: 6, height: 1, samples, tags }))
  expect(raster).toEqual({ width: 2, height: 1, channels: 3, full: 1, data: Float32Array.from(samples) })
})

test.each([
  ['rows from the bottom', { 274: ['Uint16', [4]] }, 'Float32', [6, 8, 2, 4]],
  ['an offset alone', { 42112: '<a><Item name="OFFSET" sample="0">90</Item></a>' }, 'Uint8', [92, 94, 96, 98]],
])('follows the tag for %s', async (_, tags, type, expected) => {
  const { data } = await readHeightmap(encodeTiff({ width: 2, height: 2, samples: [2, 4, 6, 8], type, tags }))
  expect([...data]).toEqual(expected)
})
