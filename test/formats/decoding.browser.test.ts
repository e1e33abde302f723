import { gzipSync, strToU8, zipSync } from 'fflate'
import { readHeightmap, readRaster } from 'sward/formats'
import { expect, onTestFinished, test, vi } from 'vitest'
import { encodeExr } from './encodeExr'
import { encodeRaw, encodeTiff } from './encodeTiff'
import { land, largestGap, RGB_OF } from './land'

const shape = { width: 320, height: 320 }
const metres = land(320, 320)

/** Counts the workers that are started, that answer, and that are ended. */
function watchWorkers(url?: string) {
  const counts = { started: 0, answered: 0, ended: 0 }
  class Watched extends Worker {
    constructor(source, options) {
      super(url ?? source, options)
      counts.started++
      this.addEventListener('message', () => counts.answered++)
    }
    override terminate() {
      counts.ended++
      super.terminate()
    }
  }
  vi.stubGlobal('Worker', Watched)
  onTestFinished(() => void vi.unstubAllGlobals())
  return counts
}

async function painted(type, toRgb) {
  const canvas = new OffscreenCanvas(320, 320)
  const pixels = Uint8ClampedArray.from(metres.flatMap((value) => [...toRgb(value), 255]))
  canvas.getContext('2d').putImageData(new ImageData(pixels, 320), 0, 0)
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 1 })).arrayBuffer())
}

test.each([
  ['PNG', () => painted('image/png', RGB_OF.terrarium), 'terrarium'],
  ['lossless WebP', () => painted('image/webp', RGB_OF['terrain-rgb']), 'terrain-rgb'],
  ['RAW', () => encodeRaw('Float32', metres)],
  ['TIFF', () => encodeTiff({ ...shape, samples: metres })],
  ['ASCII grid', () => strToU8(`ncols 320\nnrows 320\ncellsize 1\n${metres.join(' ')}`)],
  ['EXR', () => encodeExr({ ...shape, channels: { R: metres } })],
])('a %s decodes exactly in a worker, which then ends', async (_, make, encoding) => {
  const counts = watchWorkers()
  const bytes = await make()
  const { data } = await readHeightmap(bytes, { encoding })
  expect(largestGap(data, metres)).toBe(0)
  expect(counts).toEqual({ started: 1, answered: 1, ended: 1 })
  expect(bytes.length).toBeGreaterThan(0)
})

test.each([
  ['ZIP', (tiff) => zipSync({ 'a.tif': tiff })],
  ['gzip file', (tiff) => gzipSync(tiff)],
])('a %s is unpacked in a worker too', async (_, pack) => {
  const counts = watchWorkers()
  const { data } = await readHeightmap(pack(encodeTiff({ ...shape, samples: metres })))
  expect([largestGap(data, metres), counts]).toEqual([0, { started: 2, answered: 2, ended: 2 }])
})

test('a canvas that a privacy mode scrambles leaves lossless WebP exact, and gets a JPEG refused', async () => {
  const webp = await painted('image/webp', RGB_OF['terrain-rgb'])
  const jpeg = await painted('image/jpeg', () => [9, 9, 9])
  // The page must decode, since the noise is added there.
  watchWorkers('/shared/no-such-worker.js')
  const { prototype } = OffscreenCanvasRenderingContext2D
  const { getImageData } = prototype
  const spy = vi.spyOn(prototype, 'getImageData').mockImplementation(function (...area) {
    const image = getImageData.apply(this, area)
    for (let at = 0; at < image.data.length; at += 28) image.data[at] ^= 16
    return image
  })
  onTestFinished(() => spy.mockRestore())
  expect(largestGap((await readHeightmap(webp, { encoding: 'terrain-rgb' })).data, metres)).toBe(0)
  await expect(readHeightmap(jpeg)).rejects.toThrow(/privacy settings.*PNG/)
})

test('the page decodes when a worker cannot start', async () => {
  const counts = watchWorkers('/shared/no-such-worker.js')
  expect(largestGap((await readHeightmap(encodeRaw('Float32', metres))).data, metres)).toBe(0)
  expect(counts).toEqual({ started: 1, answered: 0, ended: 1 })
})

test('a JPEG gives its grey, and a cut one is refused', async () => {
  const bytes = await painted('image/jpeg', (value) => Array(3).fill(value >> 3))
  const { data } = await readHeightmap(bytes)
  expect(
    largestGap(
      data,
      metres.map((value) => (value >> 3) / 255),
    ),
  ).toBeLessThan(2.5 / 255)
  const cut = readHeightmap(bytes.subarray(0, bytes.length >> 1), { label: 'the hill' })
  await expect(cut).rejects.toThrow('Cannot read the hill: the JPEG is damaged')
})

test('a WebP mask keeps its colours under its alpha', async () => {
  // Two pixels, lossless.
  const file = await fetch('data:image/webp;base64,UklGRiIAAABXRUJQVlA4TBYAAAAvAQAAEA/wpr0TGv7gYmYiHBWI6H8A')
  expect([...(await readRaster(await file.arrayBuffer())).data]).toEqual([132, 123, 7, 0, 10, 200, 30, 51])
})
