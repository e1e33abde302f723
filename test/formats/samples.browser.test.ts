import { readHeightmap, readRaster, readSource } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'
import { skipWithoutSharedData } from '../support/sharedData'

const load = (path) => readSource(`/shared/${path}`, path)

// The expected values are those in the samples' SOURCES.md, as [column, row, value].
// prettier-ignore
const HEIGHTMAPS = [
  { file: 'rgba8-64', side: 64, full: 255, range: [0, 247], at: [[0, 0, 127], [32, 32, 101], [48, 56, 98]] },
  { file: 'grey8-1024', side: 1024, full: 255, range: [0, 228], at: [[512, 512, 131], [256, 341, 82], [768, 896, 34]] },
  { file: 'grey16-129', side: 129, full: 65535, range: [27761, 65535], at: [[0, 0, 50299], [64, 64, 43152], [32, 43, 31246]] },
  { file: 'grey8-gamma-1025', side: 1025, full: 255, range: [0, 253], at: [[0, 0, 243], [256, 341, 63], [768, 896, 173]] },
  { file: 'raw16le-256', extension: 'r16', side: 256, full: 65535, range: [4500, 48308], at: [[0, 0, 21914], [128, 128, 20121], [64, 85, 16371]] },
  { file: 'mountain1', extension: 'exr', side: 256, full: 100, range: [0, 100.487], at: [[128, 128, 92.25], [64, 85, 26.317], [128, 137, 100.487]] },
  { file: 'terrain-rgb-fuji', side: 512, encoding: 'terrain-rgb', range: [13.7, 3751], at: [[0, 0, 497.8], [256, 256, 1315.5], [128, 170, 739.2], [308, 178, 3751]] },
  { file: 'terrarium-grand-canyon', side: 256, encoding: 'terrarium', range: [715.168, 2488.953], at: [[0, 0, 1796.125], [128, 128, 1179.039], [64, 85, 1185.602]] },
]

// prettier-ignore
const IMAGES = [
  { file: 'masks/grass-density-256', at: [[0, 0, [255]], [128, 128, [15]], [64, 85, [220]]] },
  { file: 'masks/splat-rgba-1024', at: [[0, 0, [132, 123, 0, 0]], [512, 512, [155, 100, 0, 0]], [768, 896, [0, 26, 0, 229]]] },
  { file: 'cards/grassbushcc008', at: [[0, 0, [0, 0, 0, 0]], [128, 128, [95, 142, 0, 233]]] },
]

test.for(HEIGHTMAPS)(
  '$file has its known heights',
  async ({ file, extension = 'png', side, full = 1, encoding, range, at }, context) => {
    skipWithoutSharedData(context)
    const { data, width, height } = await readHeightmap(await load(`heightmaps/${file}.${extension}`), { encoding })

    expect([width, height]).toEqual([side, side])
    expect(data.reduce((a, b) => Math.min(a, b)) * full).toBeCloseTo(range[0], 2)
    expect(data.reduce((a, b) => Math.max(a, b)) * full).toBeCloseTo(range[1], 2)
    for (const [column, row, value] of at) expect(data[row * side + column] * full).toBeCloseTo(value, 2)
  },
)

test.for(IMAGES)('$file has its known pixels', async ({ file, at }, context) => {
  skipWithoutSharedData(context)
  const { data, width, channels } = await readRaster(await load(`${file}.png`))

  for (const [column, row, pixel] of at) {
    const start = (row * width + column) * channels
    expect(Array.from(data.slice(start, start + channels))).toEqual(pixel)
  }
})

test('a browser decodes a generated PNG from a Blob', async () => {
  const samples = [0, 1, 2, 3, 2, 1]
  const blob = new Blob([encodePng({ width: 3, height: 2, depth: 2, interlaced: true, samples })])
  expect(Array.from((await readRaster(await readSource(blob, 'the blob'))).data)).toEqual(samples)
})

test.for([
  ['terrain-rgb-fuji', 'terrain-rgb'],
  ['terrarium-grand-canyon', 'terrarium'],
])('%s is recognised without its encoding', async ([file, encoding], context) => {
  skipWithoutSharedData(context)
  await expect(readHeightmap(await load(`heightmaps/${file}.png`))).rejects.toThrow(`Set encoding="${encoding}"`)
})

test('the grey JPEG has its known pixels', async (context) => {
  skipWithoutSharedData(context)
  const { data, width } = await readHeightmap(await load('cards/fluffy-grass-alpha.jpeg'))
  expect([width, data[0]]).toEqual([2048, 0])
  expect(data[1024 * 2048 + 1024] * 255).toBeGreaterThan(253.5)
})
