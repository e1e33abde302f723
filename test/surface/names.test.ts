import { MeshBasicMaterial } from 'three'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { readSurface } from '../../src/features/surface/SurfaceCopy'
import { printed, square } from '../core/support'
import { named, plantsOn, sheet, siteOf } from './sites'

/** Which of a row of squares, 2 m apart along X, have plants. */
const squaresOf = (plants) => [...new Set(plants.map(({ position }) => Math.round(position[0] / 2) + 0))].sort()

/** A glTF as Blender writes one, with one small triangle in each primitive. */
async function loadSite() {
  const positions = Float32Array.from([0, 2].flatMap((x) => [x, 0, 0, x, 0, 3, x + 0.9, 0, 0]))
  const bytes = Buffer.from(positions.buffer)
  const primitive = (POSITION, material) => ({ attributes: { POSITION }, material })
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0, 1, 4] }],
    nodes: [
      { name: 'Front lawn.001', mesh: 0 },
      { name: 'Beds', children: [2, 3] },
      { name: 'Bed', mesh: 1, translation: [4, 0, 0] },
      { name: 'Bed', mesh: 1, translation: [6, 0, 0] },
      { name: 'Allée', mesh: 1, translation: [8, 0, 0] },
    ],
    meshes: [
      { name: 'Plane', primitives: [primitive(0, 0), primitive(1, 1)] },
      { name: 'Circle', primitives: [primitive(0, 2)] },
    ],
    materials: [{ name: 'Turf' }, { name: 'Fine gravel' }, { name: 'Soil' }],
    accessors: [0, 1].map((at) => ({
      bufferView: 0,
      byteOffset: 36 * at,
      componentType: 5126,
      count: 3,
      type: 'VEC3',
      min: [0, 0, 0],
      max: [3, 0, 3],
    })),
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length }],
  }
  const loader = new GLTFLoader().register(() => ({ name: 'bytes', loadBufferView: async () => positions.buffer }))
  return (await loader.parseAsync(JSON.stringify(json), '')).scene
}

test("on finds a glTF's nodes, parents, meshes and materials, by their names in the file or in three", async () => {
  const site = await loadSite()
  const squares = (on) => squaresOf(plantsOn(site, { on }))
  for (const name of ['Front lawn.001', 'Front_lawn001', 'Plane']) expect(squares(name)).toEqual([0, 1])
  expect(['Turf', 'Fine gravel', 'Beds', 'Bed', 'Alle\u0301e'].map(squares)).toEqual([[0], [1], [2, 3], [2, 3], [4]])
  expect(squares(['Turf', 'Soil'])).toEqual([0, 2, 3, 4])
  expect(squaresOf(plantsOn(site, { on: 'Soil' }, { on: ['Beds', 'Turf'] }))).toEqual([2, 3])
  expect(() => squares('lawn')).toThrow(
    /plant "p" is on "lawn", but .* one of: "Allée", "Bed", "Beds", "Fine gravel", "Front lawn.001", "Plane", "Soil", "Turf"\.$/,
  )
})

test('on tells the materials of one mesh apart, and moves no plant', () => {
  const geometry = mergeGeometries(
    [0, 2, 4].map((x) => sheet(1, 1, [x, 0, 0])),
    true,
  )
  geometry.groups.reverse()
  const materials = ['turf', 'stone', 'turf'].map((name) => new MeshBasicMaterial({ name }))
  const site = named('site', geometry, materials)
  const kept = plantsOn(site).filter(({ position }) => Math.abs(position[0] - 2) > 1)
  expect(squaresOf(kept)).toEqual([0, 2])
  expect(printed(plantsOn(site, { on: 'turf' }))).toEqual(printed(kept))
})

test('rows and points drop onto the named mesh, past what hangs over it', () => {
  const site = siteOf(named('lawn', sheet(4, 4)), named('awning', sheet(8, 8, [0, 3, 0])))
  const points = [0, 3].map((x) => [x, 0.5])
  const heights = (population) =>
    plantsOn(site, { on: 'lawn', density: undefined, population }).map((plant) => plant.position[1])
  expect(heights({ technique: 'grid', spacing: 2 })).toEqual(Array(4).fill(expect.closeTo(0)))
  expect(heights({ technique: 'points', points })).toEqual([expect.closeTo(0)])
})

test('a layer hides plants on its own meshes alone, paint keeps to them too, and both are in the JSON', () => {
  const surface = readSurface(siteOf(...['a', 'b', 'c'].map((name, at) => named(name, sheet(1, 1, [2 * at, 0, 0])))))
  const layers = [{ plants: [{ name: 'p', density: 20, on: ['a', 'b'] }] }, { on: 'b' }]
  const landscape = createLandscape({ layers }, { surface })
  landscape.paint({ mode: 'add', target: 'p', radius: 9, path: [[2, 0]] })
  const plants = landscape.plantsIn('p', square(9))
  expect(squaresOf(plants)).toEqual([0])
  const copy = createLandscape(JSON.parse(JSON.stringify(landscape.toJSON())), { surface })
  expect(printed(copy.plantsIn('p', square(9)))).toEqual(printed(plants))
})

test("a hidden mesh's name is no error, but on without a surface is", () => {
  const site = siteOf(named('lawn', sheet(1, 1)), Object.assign(named('beds', sheet(1, 1)), { visible: false }))
  expect(plantsOn(site, { on: 'beds' })).toEqual([])
  expect(() => createLandscape({ layers: [{ name: 'l', on: 'lawn' }] })).toThrow(/layer "l" has on.*Give a surface/)
  expect(() => createLandscape({}, { surface: site })).toThrow(/readSurface/)
})
