import { readFileSync } from 'node:fs'
import { readHeightmap, readRaster } from 'sward/formats'
import { expect, test } from 'vitest'
import { land } from './land'
import { PICTURES, SHAPE } from './webp/pictures'

const file = (name) => readFileSync(new URL(`webp/${name}.webp`, import.meta.url))

test.each(Object.keys(PICTURES))('the lossless WebP "%s" decodes exactly, with no canvas', async (name) => {
  expect(await readRaster(file(name))).toEqual({
    ...SHAPE,
    channels: 4,
    full: 255,
    data: Uint8Array.from(PICTURES[name]),
  })
})

test('its colours give metres', async () => {
  const { data } = await readHeightmap(file('terrain'), { encoding: 'terrain-rgb' })
  expect([...data]).toEqual(land(SHAPE.width, SHAPE.height))
})

test('one that is cut short is reported', async () => {
  const bytes = file('terrain')
  for (let length = 22; length < bytes.length - 2; length += 41)
    await expect(readRaster(bytes.subarray(0, length))).rejects.toThrow(/WebP is damaged/)
})

test('a lossy image is refused for encoded heights', async () => {
  const jpeg = Uint8Array.of(255, 216, 255, 192, 0, 11, 8, 0, 2, 0, 2, 1, 1, 17, 0)
  await expect(readHeightmap(jpeg, { encoding: 'terrarium' })).rejects.toThrow(/lossy JPEG.*spike.*lossless WebP/)
})
