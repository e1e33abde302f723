import { Foliage, Terrain, Wind } from 'sward/webgpu'
import { BoxGeometry, Mesh, MeshLambertMaterial, PerspectiveCamera } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { WebGPUBackend } from '../../src/backends/webgpu/WebGPUBackend'
import { InstanceCollector } from '../../src/features/foliage/InstanceCollector'
import { mountTerrain } from '../support/mountTerrain'

const LIGHTS = (
  <directionalLight position={[30, 30, 20]} intensity={3} castShadow shadow-mapSize={[128, 128]}>
    <orthographicCamera attach="shadow-camera" args={[-40, 40, 40, -40, -100, 200]} />
  </directionalLight>
)
const GRID = { technique: 'grid' }
const BOX = new Mesh(new BoxGeometry(0.4, 0.8, 0.4).toNonIndexed(), new MeshLambertMaterial({ color: 'white' }))

/** The second needs larger buffers and has other tints. The last has moved the anchor, and reuses the pool's pages. */
const STEPS = [
  { x: 0.13, toward: [0, -0.2, -1], density: 0.1, tint: 'white' },
  { x: 0.13, toward: [1, -0.3, 0.3], density: 0.6, tint: ['red', 'blue'] },
  { x: 300.3, toward: [-1, -0.1, 0.5], density: 0.6, tint: ['red', 'blue'] },
]

const meadow = (key, { density, tint }) => (
  <Terrain key={key} workers={0}>
    <Wind time={1} />
    <Foliage type="fern" density={density} population={GRID} tint={tint} fadeDistance={35} castShadow />
    <Foliage name="box" model={BOX} modelScale={1.5} density={0.05} population={GRID} fadeDistance={25} />
  </Terrain>
)

function spyOn(object, name) {
  const spy = vi.spyOn(object, name)
  onTestFinished(() => spy.mockRestore())
  return spy
}

test("compute passes draw the small plants that the CPU's list would, for two cameras and a shadow map", async () => {
  const gather = spyOn(InstanceCollector.prototype, 'gather')
  const camera = new PerspectiveCamera(50, 16 / 9, 0.1, 40)
  const mirror = new PerspectiveCamera(70, 16 / 9, 0.1, 40)
  const options = { renderer: 'webgpu', size: [128, 72], camera, shadows: 'percentage', lights: LIGHTS }
  const view = await mountTerrain(meadow('gpu', STEPS[0]), options)

  async function drawSteps(key) {
    const frames = []
    for (const step of STEPS) {
      const { x, toward } = step
      await view.update(meadow(key, step))
      const y = view.terrain.heightAt(x, 0.37) + 1.7
      view.look([x, y, 0.37], [x + toward[0], y + toward[1], 0.37 + toward[2]])
      await view.settle()
      gather.mockClear()
      mirror.position.copy(camera.position)
      mirror.lookAt(x - toward[2], y + toward[1], toward[0])
      const second = await view.gl.during(() => view.state.gl.render(view.state.scene, mirror))
      let picture
      const first = await view.gl.during(() => void (picture = view.draw()).share(() => true))
      const gatherings = gather.mock.calls.length
      const { plants, triangles, drawCalls } = view.terrain.stats()
      const counts = { first: first.triangles, second: second.triangles, plants, triangles, drawCalls }
      frames.push({ picture, gatherings, counts, draws: first.draws })
    }
    return frames
  }

  const onGpu = await drawSteps('gpu')
  spyOn(WebGPUBackend.prototype, 'gpuVersionOf').mockReturnValue(undefined)
  for (const [index, onCpu] of (await drawSteps('cpu')).entries()) {
    expect.soft(onCpu.counts.plants).toBeGreaterThan(30)
    expect.soft(onCpu.gatherings).toBeGreaterThan(0)
    expect.soft(onGpu[index].gatherings).toBe(0)
    expect.soft(onGpu[index].counts).toEqual(onCpu.counts)
    expect.soft(onGpu[index].draws).toBeLessThanOrEqual(onCpu.draws + 2)
    expect.soft(onGpu[index].picture.difference(onCpu.picture)).toBeLessThan(0.002)
  }
  await view.finish()
  expect(view.consoleErrors).toEqual([])
  expect(view.state.gl.info.memory).toMatchObject({ storageAttributes: 0, indirectStorageAttributes: 0 })
})
