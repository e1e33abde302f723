import { useGLTF } from '@react-three/drei'
import { use } from 'react'
import { Foliage, Scatter, Terrain, Wind } from 'sward'
import { DefaultLoadingManager, Group, Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { toBundledDecoder } from '../../stories/editor/createDracoLoader'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen, isRed } from '../support/Picture'
import { skipWithoutSharedData } from '../support/sharedData'
import { around, BLUE_FLOOR, fromAbove, isPlant, post, shareNear, standingAt } from './keys'

// Drei's default is a CDN.
useGLTF.setDecoderPath('draco/')
DefaultLoadingManager.setURLModifier((url) => (url.startsWith('draco/') ? toBundledDecoder(url) : url))

const alone = (props) => (
  <Terrain height={0} drawGround={false} quality={4}>
    <Wind strength={0} />
    <Foliage {...standingAt([0, 0])} fadeDistance={60} {...props} />
  </Terrain>
)

/** A glTF of one mesh, whose Draco data is junk. */
const JUNK_DRACO = `data:model/gltf+json,${JSON.stringify({
  asset: { version: '2.0' },
  extensionsUsed: ['KHR_draco_mesh_compression'],
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [
    {
      primitives: [
        {
          attributes: { POSITION: 0 },
          extensions: { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } },
        },
      ],
    },
  ],
  accessors: [{ componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 1] }],
  bufferViews: [{ buffer: 0, byteLength: 12 }],
  buffers: [{ byteLength: 12, uri: `data:application/octet-stream;base64,${btoa('not any mesh')}` }],
})}`

// In this order and first, since drei keeps a decoder for good once it has one.
test.for([
  ['is missing', '/no-draco/', /Draco decoder is not at "\/no-draco\/"\. .*useGLTF\.setDecoderPath/],
  ['is a web page', 'data:text/html,<p>', /Draco decoder is not at .*useGLTF\.setDecoderPath/],
  ['cannot read the file', 'draco/', /Draco data is damaged/],
])('settled() fails if the Draco decoder %s', async ([, path, message]) => {
  useGLTF.setDecoderPath(path)
  onTestFinished(() => useGLTF.setDecoderPath('draco/'))
  const view = await mountTerrain(alone({ src: JUNK_DRACO }))
  await expect(view.terrain.settled()).rejects.toThrow(message)
})

test.for([
  ['flower_white.glb', 788, 1.769, {}],
  ['fern_02.glb', 6231, 0.427, {}],
  ['kenney/grass.glb', 72, 0.309, {}],
  ['grassLODs.glb', 114, 0.213, {}],
  ['grassLODs.glb', 66, 0.139, { lods: ['Grass.LOD00', 'Grass.LOD01', 'Grass.LOD02'] }],
  ['island.glb', 2048, 1.476, { scale: 0.1 }],
  ['draco-ground.glb', 1536, 3.356, { scale: 0.1 }],
])(
  'the file %s is one plant of %i triangles, standing on its base',
  async ([file, triangles, height, props], context) => {
    skipWithoutSharedData(context)
    const top = height * (props.scale ?? 1)
    const reach = props.lods ? 0.7 : file.startsWith('grassL') ? 1.2 : 5
    const view = await mountTerrain(alone({ src: `/shared/models/${file}`, doubleSided: true, ...props }), {
      size: [200, 200],
      eye: [0.013, top / 2, reach],
      target: [0.013, top / 2, 0],
    })
    const pixels = (await view.settle()).where(isPlant)
    // A large plant also has a run of 32 impostors, which their shader drops this near.
    const impostors = ['flower_white.glb', 'draco-ground.glb'].includes(file) ? 2 * 32 : 0
    expect((await view.gl.during(() => view.draw())).triangles).toBe(triangles + impostors)
    const [[middle, base], [, tip]] = [view.project([0, 0, 0]), view.project([0, top, 0])]
    const slack = 2 + 0.25 * (base - tip)
    expect(Math.abs(pixels[0].y - tip)).toBeLessThan(slack)
    expect(Math.abs(pixels.at(-1).y - base)).toBeLessThan(slack)
    expect(pixels.some(({ x }) => x < middle) && pixels.some(({ x }) => x > middle)).toBe(true)
    expect(view.consoleErrors).toEqual([])
  },
)

test("KTX2 textures load with three's own transcoder, also after a preload that lacked one", async (context) => {
  skipWithoutSharedData(context)
  const src = '/shared/models/oak-ktx2.glb'
  useGLTF.preload(src)
  const view = await mountTerrain(alone({ src }), { eye: [0.013, 3, 12], target: [0.013, 3, 0] })
  expect((await view.settle()).share(isPlant)).toBeGreaterThan(0.01)
  const maps = Object.values(useGLTF(src).materials).flatMap(({ map }) => map ?? [])
  expect(maps.map((map) => map.isCompressedTexture)).toEqual([true])
  expect(view.consoleErrors).toEqual([])
})

test('a model far from its origin keeps its materials and transforms, and is neither changed nor disposed of', async () => {
  const [trunk, crown] = [post(0.3, 1, 'red'), post(0.3, 0.25, 'lime')]
  crown.position.y = 0.75
  crown.scale.setScalar(2)
  const tree = new Group().add(trunk, crown)
  tree.position.set(40, 7, -90)
  const model = new Group().add(tree)
  model.updateMatrixWorld()
  const before = JSON.stringify(model)
  const onDispose = vi.fn()
  for (const { geometry, material } of [trunk, crown])
    for (const part of [geometry, material]) part.addEventListener('dispose', onDispose)

  const view = await mountTerrain(alone({ model }), { eye: [0.013, 0.75, 3], target: [0.013, 0.75, 0] })
  const picture = await view.settle()
  expect(shareNear(view, picture, [0, 0.4, 0], isRed, 2)).toBe(1)
  expect(shareNear(view, picture, [0.2, 1.25, 0], isGreen, 2)).toBe(1)
  await view.update(() => null)
  expect(onDispose).not.toHaveBeenCalled()
  expect(JSON.stringify(model)).toBe(before)
  expect(model.parent).toBeNull()
  expect(Object.hasOwn(trunk.material, 'onBeforeCompile')).toBe(false)
})

test('named nodes are variants, drawn as plantsIn says', async () => {
  const model = new Group().add(
    Object.assign(post(0.8, 0.1, 'red'), { name: 'A' }),
    Object.assign(post(0.8, 0.1, 'lime'), { name: 'B' }),
  )
  const rows = { technique: 'grid', jitter: 0, spacing: 2 }
  const view = await mountTerrain(
    alone({ model, variants: ['A', { node: 'B', weight: 2 }], population: rows, fadeDistance: 60 }),
    fromAbove(12),
  )
  const picture = await view.settle()
  const plants = view.terrain.plantsIn('foliage', around(4.5))
  expect(new Set(plants.map(({ variant }) => variant))).toEqual(new Set([0, 1]))
  for (const { position, variant } of plants)
    expect(shareNear(view, picture, position, [isRed, isGreen][variant], 1)).toBe(1)
})

test('a wide plant does not hover on a slope', async () => {
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR} height={(x) => 0.4 * x} size={8}>
      <Foliage model={post(2, 1.5)} {...standingAt([0, 0])} wind={{ bend: 0 }} />
    </Terrain>,
    { eye: [0.013, 0.3, 8], target: [0.013, 0.3, 0], size: [240, 240] },
  )
  // Just above the ground, at the downhill end of its near face.
  expect(shareNear(view, await view.settle(), [-0.85, -0.22, 1], isRed, 1)).toBe(1)
})

const markers = (plants) =>
  plants.map(({ id, position }) => <group key={id} name={id} position={position} userData={{ isMarker: true }} />)

function markersIn(view) {
  const found = []
  view.state.scene.traverse(
    (object) => object.userData.isMarker && found.push({ id: object.name, at: object.getWorldPosition(new Vector3()) }),
  )
  return found
}

test('Scatter hands over every plant within reach once, unthinned, by the time it has settled', async () => {
  const scene = (density) => (
    <Terrain position={[5, 1, 0]} drawGround={false}>
      <Scatter name="stone" density={density} fadeDistance={30}>
        {markers}
      </Scatter>
    </Terrain>
  )
  const view = await mountTerrain(scene(0.3))
  for (const [density, x] of [
    [0.3, 0],
    [0.1, 0],
    [0.1, 400],
  ]) {
    await view.update(scene(density))
    view.look([x, view.terrain.heightAt(x, 0) + 2, 0], [x, 0, -10])
    await view.settle()
    const shown = markersIn(view)
    const wanted = view.terrain.plantsIn('stone', around(20, x))
    const near = shown.filter(({ at }) => Math.abs(at.x - x) < 20 && Math.abs(at.z) < 20)
    expect(wanted.length).toBeGreaterThan(100)
    expect(near.map(({ id }) => id).sort()).toEqual(wanted.map(({ id }) => id).sort())
    for (const { id, position } of wanted)
      expect(near.find((marker) => marker.id === id).at.distanceTo(new Vector3(...position))).toBeLessThan(1e-6)
    expect(Math.max(...shown.map(({ at }) => Math.abs(at.x - x)))).toBeLessThan(70)
  }
  expect(view.consoleErrors).toEqual([])
})

test('Scatter renders a tile again only when its plants or the function change', async () => {
  const render = vi.fn(markers)
  const scene = (areas) => (
    <Terrain height={0} drawGround={false} layers={[{ name: 'road', areas }]}>
      <Scatter density={0.5} fadeDistance={30}>
        {render}
      </Scatter>
    </Terrain>
  )
  const view = await mountTerrain(scene([]))
  await view.settle()
  const calls = render.mock.calls.length
  render.mockClear()
  await view.update(scene([{ center: [6, 6], radius: 3 }]))
  await view.settle()
  expect(render.mock.calls.length).toBeGreaterThan(0)
  expect(render.mock.calls.length).toBeLessThan(calls / 4)
  expect(markersIn(view).filter(({ at }) => Math.hypot(at.x - 6, at.z - 6) < 2.9)).toEqual([])
})

test('what Scatter renders stays on the ground inside a moved group, and suspends alone', async () => {
  const { promise, resolve } = Promise.withResolvers()
  const Loaded = ({ plants }) => use(promise) ?? markers(plants)
  const view = await mountTerrain(
    <Terrain {...BLUE_FLOOR}>
      <group position={[5, 5, 5]} scale={2}>
        <Scatter {...standingAt([1, -4])}>{(plants) => <Loaded plants={plants} />}</Scatter>
      </group>
    </Terrain>,
  )
  expect((await view.settle()).at(80, 85)).toEqual([0, 0, 255])
  resolve()
  await expect.poll(() => markersIn(view).map(({ at }) => at.toArray())).toEqual([[1, 0, -4]])
})
