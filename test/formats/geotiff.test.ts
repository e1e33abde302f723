import { readFileSync } from 'node:fs'
import { loadLandscape } from 'sward/core'
import { readHeightmap } from 'sward/formats'
import { expect, test } from 'vitest'
import { skipWithoutSharedData } from '../support/sharedData'
import { encodeTiff, placed } from './encodeTiff'
import { grid, largestGap } from './land'

const slope = grid(41, 31, (x, y) => 100 + 2 * x + 3 * y)
const image = { width: 41, height: 31, samples: slope }
const SURVEY_FOOT = 1200 / 3937
const sample = (name) => readFileSync(new URL(`../../../shared/data/geotiff/${name}.tif`, import.meta.url))
const onMap = (keys, corner = [500_000, 5_000_000], step = 10) => placed(corner, [step, step], keys)
const bandUnit = (unit) => ({ 42112: `<a><Item name="UNITTYPE" sample="0">${unit}</Item></a>` })
const read = (tags, options) => readHeightmap(encodeTiff({ ...image, tags }), options)

test.for([
  ['feet-by-code', [121.92, 91.44], 1],
  ['feet-by-code', [121.92, 91.44], 0.3048, { heightUnit: 'feet' }],
  ['feet-up-by-code', [121.92, 91.44], SURVEY_FOOT],
  ['band-unit', [400, 300], SURVEY_FOOT],
  ['band-unit', [400, 300], 1, { heightUnit: 'metres' }],
  ['esri-mercator', [200, 150], 1],
  ['degrees-no-crs', [3710.65, 2764.36], 1],
  ['void-mask', [400, 300], 1],
  ['void-alpha', [400, 300], 1],
  ['void-lerc-nan', [400, 300], 1],
  ['stretched-uint16', [400, 300], 1, { heightRange: [100, 270] }],
])("GDAL's %s measures %j", async ([name, size, unit, options], context) => {
  skipWithoutSharedData(context)
  const heightmap = await readHeightmap(sample(name), options)
  expect(largestGap(heightmap.size, size)).toBeLessThan(0.01)
  expect(
    largestGap(
      heightmap.data,
      slope.map((value) => value * unit),
    ),
  ).toBeLessThan(0.002)
  expect((await loadLandscape({ heightmap: sample(name), ...options })).heightAt(0, 0)).toBeCloseTo(185 * unit, 2)
})

// The widths are those that PROJ measures between the outer samples.
test.each([
  ['international feet, by code', onMap({ 1024: 1, 3072: 2222 }), 121.92],
  ["Clarke's feet, by code", onMap({ 1024: 1, 3072: 2314 }), 121.919],
  ['links, by their unit', onMap({ 1024: 1, 3076: 9098 }), 80.467],
  ['World Mercator', onMap({ 1024: 1, 3072: 3395 }, [0, 8_400_000]), 199.494],
  ["World Mercator by Esri's code", onMap({ 1024: 1, 3072: 54004 }, [0, 8_400_000]), 199.494],
  ['a Mercator that is true at 41° south', onMap({ 1024: 1, 3072: 3994 }, [0, -5_400_000]), 311.392],
  ['a Mercator with a false northing', onMap({ 1024: 1, 3072: 5641 }, [0, 7_000_000]), 359.431],
  ['a Mercator of its own', onMap({ 1024: 1, 3072: 32767, 3075: 7 }, [0, 8_400_000]), 199.494],
  ['grads', onMap({ 1024: 2, 2048: 4807 }, [1, 50], 0.001), 2839.175],
  ['degrees, with no system', onMap({}, [7, 50], 0.001), 2868.752],
  ['metres near the origin, with no system', onMap({}, [0, 31], 1), 40],
])('the width of a map in %s', async (_, tags, width) => {
  expect((await read(tags)).size[0]).toBeCloseTo(width, 2)
})

test('a scan with cells of 2 cm and no system is not taken for degrees', async () => {
  const file = encodeTiff({ ...image, samples: slope.map((value) => value / 1000), tags: onMap({}, [0, 1], 0.02) })
  expect((await readHeightmap(file)).size).toEqual([0.8, 0.6])
})

test.each([
  ['a vertical system in feet', onMap({ 1024: 1, 4096: 8228 }), 0.3048],
  ['a vertical system in metres, on a map in feet', onMap({ 1024: 1, 3072: 2263, 4096: 5703 }), 1],
  ['a band in Foot_US', bandUnit('Foot_US'), SURVEY_FOOT],
  ['a band in cm', bandUnit('cm'), 0.01],
  ['a scale in the pixel size', { ...onMap({ 1024: 1, 4096: 5703 }), 33550: ['Float64', [10, 10, 0.1]] }, 0.1],
])('heights follow %s', async (_, tags, unit) => {
  expect((await read(tags)).data[0]).toBeCloseTo(100 * unit, 5)
})

test('a unit that is no length must be stated', async () => {
  await expect(read(bandUnit('kelvin'))).rejects.toThrow(/"kelvin".*heightRange.*heightUnit/)
  expect((await read(bandUnit('kelvin'), { heightUnit: 2 })).data[0]).toBe(200)
})

test('words that run higher than any land need a range or a unit', async () => {
  const heightmap = encodeTiff({
    ...image,
    type: 'Uint16',
    samples: slope.map((value) => value * 200),
    tags: onMap({ 1024: 1 }),
  })
  await expect(loadLandscape({ heightmap })).rejects.toThrow(/reach 54000.*heightRange.*heightUnit/)
  expect((await loadLandscape({ heightmap, heightUnit: 0.005 })).heightAt(0, 0)).toBeCloseTo(185)
  expect((await loadLandscape({ heightmap, heightRange: [0, 65535] })).heightAt(0, 0)).toBeCloseTo(37_000, 1)
})

test.each([
  [-9999, 'Float32'],
  [-32767, 'Float32'],
  [-32768, 'Int16'],
  [65535, 'Uint16'],
])('a void of %i that the file does not declare is filled', async (mark, type) => {
  const samples = slope.map((value, at) => (Math.hypot((at % 41) - 20, at / 41 - 15) < 9 ? mark : value))
  const { data } = await readHeightmap(encodeTiff({ ...image, samples, type, tags: onMap({ 1024: 1 }) }))
  expect(largestGap(data, slope)).toBeLessThan(0.001)
})

test('a trench that passes through −9,999 m keeps it', async () => {
  const samples = slope.map((value) => -9814 - value)
  expect([...(await readHeightmap(encodeTiff({ ...image, samples }))).data]).toEqual(samples)
})

test('a valid kind of sample that cannot be read is not called damaged', async () => {
  await expect(read({ 339: ['Uint16', [5]] })).rejects.toThrow(/: its 32-bit complex samples are not supported/)
})
