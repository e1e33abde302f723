import { createLandscape, loadLandscape } from 'sward/core'
import { readHeightmap, readLandscape } from 'sward/formats'
import { describe, expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'
import { encodeExr } from './encodeExr'
import { encodeRaw, encodeTiff, placed } from './encodeTiff'
import { grid, land, largestGap, RGB_OF } from './land'

const shape = { width: 41, height: 41 }
/** From 100 to 300, with 200 in the middle. */
const samples = grid(41, 41, (x, y) => 100 + 2 * x + 3 * y)
const inFeet = placed([0, 0], [1, 1], { 1024: 1, 4099: 9002 })
const terrarium = (pixels) => encodePng({ ...shape, colourType: 2, samples: pixels.flat() })

describe.each([
  ['a 16-bit PNG', encodePng({ ...shape, depth: 16, samples }), 200 / 65535],
  ['RAW words', encodeRaw('Uint16', samples), 200 / 65535],
  ['RAW floats', encodeRaw('Float32', samples), 0.5],
  ['a GeoTIFF that says feet', encodeTiff({ ...shape, samples, type: 'Int16', tags: inFeet }), 0.5],
  ['an EXR', encodeExr({ ...shape, channels: { Y: samples } }), 0.5],
  ['an ASCII grid', new TextEncoder().encode(`ncols 41\nnrows 41\ncellsize 1\n${samples.join(' ')}`), 0.5],
  ['Terrarium', terrarium(samples.map(RGB_OF.terrarium)), 0.5, { encoding: 'terrarium' }],
])('%s', (_, bytes, share, decoding) => {
  test.each([
    [{ heightUnit: 'feet' }, 60.96],
    [{ heightUnit: 0.1 }, 20],
    [{ heightRange: [10, 50] }, 10 + 40 * share],
  ])('follows %j as bytes, as a URL in JSON, inlined and in readHeightmap', async (stated, middle) => {
    const options = { ...decoding, ...stated }
    const url = `data:;base64,${Buffer.from(bytes).toString('base64')}`
    const loaded = await loadLandscape({ heightmap: bytes, ...options })
    const named = await loadLandscape({ heightmap: url, ...options })
    const landscapes = [
      loaded,
      await loadLandscape(readLandscape(JSON.stringify(named.toJSON()))),
      createLandscape(readLandscape(JSON.stringify(loaded.toJSON()))),
      createLandscape({ heightmap: await readHeightmap(bytes, options) }),
    ]
    for (const landscape of landscapes) expect(landscape.heightAt(0, 0)).toBeCloseTo(middle, 4)
  })
})

test.each([
  [{ heightUnit: 'yards' }, /heightUnit is "yards".*'feet'/],
  [{ heightUnit: 0 }, /heightUnit is 0/],
  [{ heightUnit: 'feet', heightRange: [0, 1] }, /heightRange (and|or) heightUnit/],
  [{ heightChannel: 'R' }, /no EXR.*heightChannel/],
])('refuses %j', async (options, message) => {
  const heightmap = encodeRaw('Uint16', samples)
  await expect(loadLandscape({ heightmap, ...options })).rejects.toThrow(message)
  await expect(readHeightmap(heightmap, options)).rejects.toThrow(message)
})

test.each([
  ['terrarium', 0],
  ['terrarium', 255],
  ['terrain-rgb', 0],
])('in %s, a pixel whose colours are all %i is a void', async (encoding, level) => {
  const metres = land(41, 41)
  const file = terrarium(metres.map(RGB_OF[encoding]).with(500, [level, level, level]))
  expect(largestGap((await readHeightmap(file, { encoding })).data, metres)).toBeLessThan(2)
})
