import { readFileSync } from 'node:fs'
import { readHeightmap } from 'sward/formats'
import { expect, test } from 'vitest'
import { skipWithoutSharedData } from '../support/sharedData'
import { encodeRaw } from './encodeTiff'
import { grid, land, largestGap } from './land'

const TYPES = { r8: ['Uint8', 255], r16: ['Uint16', 65535], r32: ['Float32', 1234.5] }
const encode = (format, fractions) =>
  encodeRaw(
    TYPES[format][0],
    fractions.map((share) => share * TYPES[format][1]),
  )
const hills = (width, height) => land(width, height).map((metres) => metres / 2500)
const noise = (length) =>
  Uint8Array.from({ length }, (_, at) => Math.imul(Math.imul(at, at + 12_345) ^ (at >> 3), 0x9e3779b1) >>> 24)
const shared = (path) => readFileSync(new URL(`../../../shared/data/${path}`, import.meta.url))

/** Oblongs whose length is also that of a square. */
const OBLONGS = [
  ['r16', 1024, 512],
  ['r16', 64, 128],
  ['r16', 256, 64],
  ['r16', 64, 256],
  ['r32', 128, 64],
  ['r32', 256, 64],
  ['r8', 256, 128],
  ['r8', 256, 64],
]

async function expectRemedy(file, format, width) {
  await expect(readHeightmap(file, { name: 'a.raw' })).rejects.toThrow(`raw={{ format: '${format}', width: ${width} }}`)
  await expect(readHeightmap(file)).rejects.toThrow(/format and width/)
  expect((await readHeightmap(file, { format, width })).width).toBe(width)
}

test.each(OBLONGS)('%s of %i × %i is not read as a square, and the error gives its layout', (format, width, height) =>
  expectRemedy(encode(format, hills(width, height)), format, width),
)

test.for([
  'raw16le-256.r16',
  'mountain1.exr',
  'grey8-gamma-1025.png',
  'grey8-1024.png',
  'grey16-129.png',
  'rgba8-64.png',
])('the land of %s is known in every format', async (name, context) => {
  skipWithoutSharedData(context)
  const { data, width } = await readHeightmap(shared(`heightmaps/${name}`), { name })
  const fractions = data.map((share) => Math.min(share, 1))
  for (const format of Object.keys(TYPES)) {
    for (const options of [{}, { name: 'a.raw' }, { width }])
      expect((await readHeightmap(encode(format, fractions), options)).height, format).toBe(width)
  }
  const side = width - (width % 2)
  const half = grid(side, side / 2, (x, y) => fractions[(y + side / 4) * width + x])
  await expect(readHeightmap(encode('r16', half), { name: 'a.raw' })).rejects.toThrow(/format: 'r16'/)
})

test('a width alone does not turn bytes into words', async () => {
  const { data, height } = await readHeightmap(encode('r8', hills(64, 64)), { width: 64 })
  expect([height, largestGap(data, hills(64, 64)) < 1 / 255]).toEqual([64, true])
})

test.each([
  ['a ramp from north to south', (_, y) => y / 128],
  ['a ramp from west to east', (x) => x / 128],
  ['two waves', (x, y) => 0.4 + 0.2 * Math.sin((x * Math.PI) / 32) + y / 500],
  ['a cliff down the middle', (x, y) => (x < 64 ? 0.1 : 0.6) + y / 500],
  ['one block', (x, y) => Number(Math.abs(x - 50) < 9 && Math.abs(y - 70) < 9)],
  ['a plain', () => 0.25],
])('%s is read as the square that it is', async (_, at) => {
  for (const format of ['r8', 'r16'])
    expect((await readHeightmap(encode(format, grid(128, 128, at)), { name: 'a.raw' })).width).toBe(128)
})

test.each([
  ['noise', noise(4096)],
  ['noise named .raw', noise(2 * 4096), 'a.raw'],
  ['a short answer', new TextEncoder().encode('Not Found')],
  ['text', new TextEncoder().encode('the same line again\n'.repeat(500))],
  ['a PDF', new TextEncoder().encode('%PDF-1.7'.padEnd(100))],
])('%s is no heightmap, though its length is a square', async (_, bytes, name) => {
  await expect(readHeightmap(bytes, { name })).rejects.toThrow(/format is unknown|PDF document/)
})

test('noise is read when its format is stated', async () => {
  expect((await readHeightmap(noise(4096), { format: 'r8' })).width).toBe(64)
})
