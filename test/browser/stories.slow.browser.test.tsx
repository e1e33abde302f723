import { advance } from '@react-three/fiber'
import { GrassLayer, Terrain } from 'sward'
import { expect, test, vi } from 'vitest'
import { TerrainState } from '../../src/engine/input/TerrainState'
import { StripBaker } from '../../src/features/foliage/glsl/impostors/StripBaker'
import { stageOf, StoryStage } from '../../stories/support'
import { mountStory } from '../support/mountStory'
import { captureConsoleErrors } from '../support/mountTerrain'
import { Picture } from '../support/Picture'

const files = import.meta.glob('../../stories/**/*.stories.tsx', { eager: true })
const stories = Object.values(files).flatMap(({ default: meta, ...exported }) =>
  Object.entries(exported).map(([name, story]) => ({
    ...story,
    name: `${meta.title}: ${name}`,
    args: { ...story.args, ...story.parameters?.testArgs },
    parameters: { ...meta.parameters, ...story.parameters },
  })),
)

const MESHES = {
  grass: (object) => object.geometry?.isInstancedBufferGeometry,
  foliage: (object) => object.isInstancedMesh,
}

// Every story runs at a low quality and ends 200 m away. As they are written, they take many times as long.
const { setProps } = TerrainState.prototype
TerrainState.prototype.setProps = function (props) {
  Object.assign(props.options, { quality: 0.25, viewDistance: 200 })
  setProps.call(this, props)
}

// Baking an impostor draws the whole tree forty times, so from afar every variant of a tree looks like its first.
const { bake } = StripBaker.prototype
StripBaker.prototype.bake = function (...args) {
  return (this.firstStrip ??= bake.apply(this, args))
}

async function mount({ name, render: Scene, args = {}, parameters }) {
  const errors = captureConsoleErrors()
  // The sky and the shadow map are slow in software, so only the stories that are about them have them.
  const stage = stageOf(parameters ?? {}, args)
  const savings = name.includes('Shadows') ? { sky: false } : { sky: false, shadows: false }
  const { started, state } = mountStory(
    <StoryStage parameters={{ ...parameters, stage: stage && { ...stage, ...savings } }} args={args}>
      <Scene {...args} />
    </StoryStage>,
    { style: { width: 96, height: 54 } },
    { reactStrictMode: true },
  )
  await vi.waitUntil(() => errors.length > 0 || (state() && started().length > 0), { timeout: 60_000 })
  expect(errors).toEqual([])
  const engines = [...new Set(started())]
  await Promise.all(engines.map((engine) => engine.settling.wait()))
  advance(0, false, state())

  const { gl, scene, camera } = state()
  const picture = new Picture(gl.getContext())
  const meshesOf = (kind) => {
    const meshes = []
    for (const { root } of engines) root.traverse((object) => MESHES[kind](object) && meshes.push(object))
    return meshes
  }
  // The shadows stay as they are, or plants that only cast them would count as seen.
  gl.shadowMap.autoUpdate = false
  const { renderBufferDirect } = gl
  function drawWithout(meshes) {
    gl.renderBufferDirect = (camera, scene, geometry, material, object, group) =>
      meshes.includes(object) || renderBufferDirect.call(gl, camera, scene, geometry, material, object, group)
    gl.render(scene, camera)
    return new Picture(gl.getContext())
  }

  return {
    errors,
    picture,
    drawWithout,
    meshesOf,
    hasGrass: engines.some(({ shown }) =>
      shown.getState().layers.some(({ plants }) => plants.some(({ kind }) => kind === 'grass')),
    ),
    /** The share of the pixels that change when the plants of a kind are taken away. */
    shareOf: (kind, whole = picture) => whole.difference(drawWithout(meshesOf(kind)), {}, 4),
  }
}

test.for(stories)('the story $name shows its plants with no console error', async (story) => {
  const { errors, picture, hasGrass, shareOf } = await mount(story)
  expect(new Set(picture.pixels().map(({ color }) => color.join())).size).toBeGreaterThan(30)
  expect(shareOf(hasGrass ? 'grass' : 'foliage')).toBeGreaterThan(0.01)
  expect(errors).toEqual([])
})

test('grass that is placed, drawn and casts shadows, but colours no pixel, does not count as shown', async () => {
  const render = () => (
    <Terrain height={0} size={24}>
      <GrassLayer castShadow />
    </Terrain>
  )
  const { picture, drawWithout, meshesOf, hasGrass, shareOf } = await mount({ name: 'Shadows', render })
  expect(hasGrass).toBe(true)
  expect(drawWithout([]).difference(picture)).toBe(0)
  expect(shareOf('grass')).toBeGreaterThan(0.1)
  for (const { material } of meshesOf('grass')) material.colorWrite = material.depthWrite = false
  expect(shareOf('grass', drawWithout([]))).toBe(0)
})

const foliagePage = stories.find(({ name }) => name === 'Components/Foliage: Example')

test.for(['moss', 'vine'])("Foliage's page has somewhere for %s to grow", async (type) => {
  const { shareOf } = await mount({ ...foliagePage, args: { ...foliagePage.args, type } })
  expect(shareOf('foliage')).toBeGreaterThan(0.005)
})
