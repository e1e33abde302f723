import { loadLandscape } from 'sward/core'
import { expect, test } from 'vitest'
import { loadImage } from '../../src/engine/assets/loadImage'
import { FIRST_PREVIEW } from '../../stories/editor/Preview'
import { previewFiles } from '../../stories/editor/previewFiles'
import { guessRoles } from '../../stories/editor/roles'
import { encodePng } from '../support/encodePng'
import { skipWithoutSharedData } from '../support/sharedData'

const SAMPLES = {
  heightmap: [
    'grey16-129.png',
    'grey8-1024.png',
    'grey8-gamma-1025.png',
    'mountain1.exr',
    'raw16le-256.r16',
    'rgba8-64.png',
    'terrain-rgb-fuji.png',
    'terrarium-grand-canyon.png',
  ].map((name) => `heightmaps/${name}`),
  mask: ['masks/grass-density-256.png', 'masks/splat-rgba-1024.png'],
  'card image': ['cards/grassbushcc008.png'],
  'card opacity': ['cards/fluffy-grass-alpha.jpeg'],
  'Ember layers': ['dural-2023', 'moraf-2007-11-19', 'moraf-2008-02-21'].map((name) => `ember/${name}.terrain`),
  'NeL vegetation': [
    ...['fyros_route', 'jungle_plateauherbe', 'tryker_racines'].map((name) => `nel/${name}.vegetset`),
    ...['ceiling_capped', 'ground_no_colours', 'ground_pebbles', 'wall_mushroom'].map(
      (name) => `nel/${name}.vegetdesc`,
    ),
  ],
  'NeL shape': ['nel/synthetic_v0.veget', 'nel/synthetic_v1.veget'],
  'ground model': ['models/island.glb', 'models/draco-ground.glb'],
  'plant model': ['fern_02', 'flower_white', 'grassLODs'].map((name) => `models/${name}.glb`),
}
const cases = Object.entries(SAMPLES).flatMap(([role, paths]) => paths.map((path) => ({ role, path })))
const preview = (files, options = {}) => previewFiles({ files: guessRoles(files), options }, FIRST_PREVIEW)

test.for(cases)('$path is read as $role', async ({ role, path }, context) => {
  skipWithoutSharedData(context)
  const file = new File([await (await fetch(`/shared/${path}`)).blob()], path.split('/').at(-1))
  expect(guessRoles([file])[0].role).toBe(role)
  const options = { encoding: path.match(/terrain-rgb|terrarium/)?.[0] }
  const { landscape, notes } = await preview([file], options)
  expect((await loadLandscape(landscape)).heightAt(0, 0)).toBeTypeOf('number')
  const isBare = landscape.layers.every(({ plants = [] }) => plants.length === 0)
  expect([isBare, notes.includes('This file has no plants.')]).toEqual([path.includes('2007'), path.includes('2007')])
})

const png = (sampleAt) =>
  encodePng({ width: 8, height: 8, samples: Array.from({ length: 64 }, (_, at) => sampleAt(at % 8)) })
const RAMP = new File([png((column) => 10 * column)], 'hill.png')
const RIGHT_HALF = new File([png((column) => (column < 4 ? 0 : 255))], 'mask.png')

test.for([[[RAMP, RIGHT_HALF]], [[RIGHT_HALF, RAMP]]])(
  'a mask that comes with a heightmap lies on it (%#)',
  async ([files]) => {
    const landscape = await loadLandscape((await preview(files)).landscape)
    const grassAt = (x) => landscape.plantsIn('grass', { minX: x, maxX: x + 1, minZ: 0, maxZ: 1 }).length
    expect(landscape.heightAt(50, 0)).toBeGreaterThan(landscape.heightAt(-50, 0) + 3)
    expect([grassAt(-50), grassAt(50) > 20]).toEqual([0, true])
  },
)

test('each file that is left over is named', async () => {
  const { notes } = await preview([RAMP, new File([RAMP], 'second.png'), new File(['%PDF-1.7'], 'report.pdf')])
  expect(notes.slice(0, 2)).toEqual([
    expect.stringMatching(/"second.png" is not used/),
    expect.stringMatching(/"report.pdf" is not a kind of file/),
  ])
})

function glb(length) {
  const json = new TextEncoder().encode('{"asset":{"version":"2.0"},"scenes":[{}]}'.padEnd(100))
  return new Blob(['glTF', Uint32Array.of(2, 120, 100), 'JSON', json]).slice(0, length)
}
const shortBuffer = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: 'data:application/octet-stream;base64,AAAAAA==', byteLength: 36 }],
})

test.for([
  ['report.pdf', '%PDF-1.7', /^"report.pdf" is not a kind of file that Sward knows/],
  ['grass.png', RAMP.slice(0, 30), /^Cannot read "grass.png": it is damaged, or not an image/],
  ['tree.glb', glb(60), /^Cannot read "tree.glb": it is cut short: it has 60 of its 120 bytes/],
  ['tree.glb', glb(7), /cut short at 7 bytes/],
  ['tree.gltf', shortBuffer.slice(0, 60), /it is not a whole glTF file/],
  ['tree.gltf', shortBuffer, /a buffer that it names, is cut short/],
])('a bad %s (%#) gets its cause', async ([name, contents, message]) => {
  await expect(preview([new File([contents], name)])).rejects.toThrow(message)
})

test.for([
  [
    'data:image/png;base64,iVBORw0KGgoAAAAN',
    /^Sward: the map \(data:image\/png…\) could not be loaded as an image: it is damaged/,
  ],
  [URL.createObjectURL(RAMP.slice(0, 30)), /it is damaged/],
  ['/test/editor/absent.png?key=secret', /the map.* \/test\/editor\/absent.png:.* 404/],
])('an image that fails (%#) is told apart from its server, and its data is not printed', async ([url, message]) => {
  const error = await loadImage(url, 'the map').catch((error) => error)
  expect(error.message).toMatch(message)
  expect(error.message).not.toMatch(/CORS|iVBOR|secret/)
})

test('an ASCII grid is read, in the unit that is chosen', async () => {
  const grid = 'ncols 2\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\n100 100\n200 200\n'
  const { notes } = await preview([new File([grid], 'HILL.ASC')], { heightUnit: 'feet' })
  expect(notes[0]).toMatch(/from 30.48 to 60.96/)
})
