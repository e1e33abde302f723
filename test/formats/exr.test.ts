import { loadLandscape } from 'sward/core'
import { readHeightmap, readRaster } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodeExr } from './encodeExr'
import { land, largestGap } from './land'

const shape = { width: 7, height: 5 }
const samples = land(7, 5)
const ones = samples.map(() => 1)
const layer = (name, suffixes, values) => Object.fromEntries([...suffixes].map((end) => [`${name}.${end}`, values]))

test.each([
  ['Y', { channels: { Y: samples } }],
  ['half floats', { channels: { Y: samples }, half: true }],
  ['R alone', { channels: { R: samples } }],
  ['R and G', { channels: { R: samples, G: ones } }],
  ['a channel of any name', { channels: { height: samples } }],
  ['RGBA', { channels: { R: samples, G: ones, B: ones, A: ones } }],
  ['a layer of Blender', { channels: { ...layer('View.Combined', 'RGBA', samples), 'View.Depth.Z': ones } }],
  ['a layer of heights beside a picture', { channels: { R: ones, G: ones, B: ones, 'Height.V': samples } }],
  ['a lone layer', { channels: layer('land', 'RGB', samples) }],
  ['mixed types', { channels: { A: ones, id: ones, 't.height': samples }, types: { A: 'half', id: 'integer' } }],
  ['integers', { channels: { Y: samples }, types: { Y: 'integer' } }],
  ['rows stored from the bottom', { channels: { Y: samples }, bottomFirst: true }],
])('reads %s, top row first', async (_, options) => {
  const { data, ...rest } = await readHeightmap(encodeExr({ ...shape, ...options }))
  expect(rest).toEqual({ ...shape, unit: 'metres' })
  expect(largestGap(data, samples)).toBe(0)
})

test('finds the heights in any part, and by heightChannel', async () => {
  const colour = { ...shape, name: 'colour', channels: { R: ones, G: ones, B: ones } }
  const file = (name) => encodeExr(colour, { ...shape, name, channels: { Z: samples } })
  expect([...(await readHeightmap(file('displacement'))).data]).toEqual(samples)
  await expect(readHeightmap(file('depth'))).rejects.toThrow(/colour\.R.*depth\.Z \(float\)\. Set heightChannel/)
  expect((await loadLandscape({ heightmap: file('depth'), heightChannel: 'depth.Z' })).heightAt(-3, -2)).toBe(
    samples[0],
  )
  await expect(readHeightmap(file('height'), { heightChannel: 'nothing' })).rejects.toThrow(/its channels are/)
})

test('a mask keeps every channel', async () => {
  const { data } = await readRaster(encodeExr({ width: 1, height: 2, channels: { R: [1, 2], G: [3, 4], B: [5, 6] } }))
  expect([...data]).toEqual([1, 3, 5, 1, 2, 4, 6, 1])
  await expect(readRaster(encodeExr({ ...shape, channels: { R: ones, G: ones } }))).rejects.toThrow(/Y, R or RGB/)
})

test('floats are 0..1 when a heightRange is given, and metres are stretched over it', async () => {
  const heightmap = encodeExr({ width: 2, height: 2, channels: { Y: [0, 0.5, 0.25, 1.125] } })
  expect((await loadLandscape({ heightmap })).heightAt(0.5, 0.5)).toBe(1.125)
  expect((await loadLandscape({ heightmap, heightRange: [10, 90] })).heightAt(0.5, 0.5)).toBe(100)
  const metres = encodeExr({ ...shape, channels: { Y: samples } })
  const { heightAt } = await loadLandscape({ heightmap: metres, heightRange: [0, 9] })
  expect([heightAt(-3, 2), heightAt(3, -2)]).toEqual([expect.closeTo(0), expect.closeTo(9)])
})

test.each([
  ['unknown channels', { ...shape, channels: { U: ones, V: ones } }, /channels are U \(float\), V \(float\)/],
  [
    'two sizes under PIZ',
    { ...shape, channels: { Y: ones, A: ones }, types: { A: 'half' }, compression: 4 },
    /not supported under PIZ.*ZIP/,
  ],
  ['a side over the limit', { width: 7, height: 16386, channels: { Y: ones } }, /7 × 16386.*16385/],
])('refuses %s', async (_, options, message) => {
  await expect(readHeightmap(encodeExr(options))).rejects.toThrow(message)
})

test('reports a file cut at any byte', async () => {
  const file = encodeExr({ ...shape, channels: { Y: samples } })
  for (let length = 4; length < file.length; length++) {
    await expect(readHeightmap(file.subarray(0, length))).rejects.toThrow(/EXR is damaged/)
  }
})
