import { Foliage, GrassLayer, Terrain, Wind } from 'sward/webgpu'
import { PerspectiveCamera } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { gpuDrawLists } from '../../src/backends/webgpu/compute/gpuDrawLists'
import { WebGPUBackend } from '../../src/backends/webgpu/WebGPUBackend'
import { ImpostorDrawList } from '../../src/features/foliage/far/ImpostorDrawList'
import { GrassDrawList } from '../../src/features/grass/GrassDrawList'
import { mountTerrain } from '../support/mountTerrain'

const LIGHTS = (
  <directionalLight position={[30, 60, 20]} intensity={3} castShadow shadow-mapSize={[128, 128]}>
    <orthographicCamera attach="shadow-camera" args={[-150, 150, 150, -150, -200, 400]} />
  </directionalLight>
)

/** Each is a place, a height above the ground and a point to look at from there. The last lies past a move of the anchor. */
const POSES = [
  [0.13, 0.37, 1.7, [0, -0.1, -1]],
  [0.13, 0.37, 30, [1, -0.4, 0.3]],
  [70.3, 5.4, 3, [-1, 0, 0.5]],
]

function spyOn(object, name) {
  const spy = vi.spyOn(object, name)
  onTestFinished(() => spy.mockRestore())
  return spy
}

/** Draws the plants from each pose, with a class of draw list on the GPU and then on the CPU, and compares the two. */
async function expectSameAsCpu(List, plants, far, leastIndirectDraws) {
  const landscape = (key) => (
    <Terrain key={key} workers={0}>
      <Wind time={0} />
      {plants}
    </Terrain>
  )
  const indirectDraws = spyOn(GPURenderPassEncoder.prototype, 'drawIndexedIndirect')
  const cpuLists = spyOn(List.prototype, 'listVisible')
  let isOnGpu = true
  spyOn(WebGPUBackend.prototype, 'gpuVersionOf').mockImplementation((Given) =>
    isOnGpu && Given === List ? gpuDrawLists.get(List) : undefined,
  )
  const camera = new PerspectiveCamera(50, 16 / 9, 0.1, far)
  const mirror = new PerspectiveCamera(70, 16 / 9, 0.1, far)
  const options = { renderer: 'webgpu', size: [128, 72], camera, shadows: 'percentage', lights: LIGHTS }
  const view = await mountTerrain(landscape('gpu'), options)

  async function drawPoses() {
    const frames = []
    for (const [x, z, height, [toX, toY, toZ]] of POSES) {
      const y = view.terrain.heightAt(x, z) + height
      view.look([x, y, z], [x + toX, y + toY, z + toZ])
      await view.settle()
      mirror.position.copy(camera.position)
      mirror.lookAt(x - toZ, y + toY, z + toX)
      const second = await view.gl.during(() => view.state.gl.render(view.state.scene, mirror))
      indirectDraws.mockClear()
      let picture
      const { triangles } = await view.gl.during(() => void (picture = view.draw()).share(() => true))
      const { bytes, ...stats } = view.terrain.stats()
      frames.push({ picture, indirect: indirectDraws.mock.calls.length, counts: [triangles, second.triangles, stats] })
    }
    return frames
  }

  const onGpu = await drawPoses()
  // A camera that only turns needs one compute pass, and the same picture comes back with it.
  const passes = spyOn(GPUCommandEncoder.prototype, 'beginComputePass')
  view.state.gl.shadowMap.autoUpdate = false
  const pose = camera.quaternion.clone()
  camera.rotateY(0.01)
  cpuLists.mockClear()
  view.draw()
  const turned = { passes: passes.mock.calls.length, cpuLists: cpuLists.mock.calls.length }
  camera.quaternion.copy(pose)
  expect(view.draw().difference(onGpu.at(-1).picture)).toBe(0)
  view.state.gl.shadowMap.autoUpdate = true

  isOnGpu = false
  await view.update(landscape('cpu'))
  for (const [index, onCpu] of (await drawPoses()).entries()) {
    expect.soft(onGpu[index].counts).toEqual(onCpu.counts)
    expect.soft(onGpu[index].picture.difference(onCpu.picture)).toBeLessThan(0.002)
    expect.soft(onGpu[index].indirect).toBeGreaterThanOrEqual(leastIndirectDraws)
    expect.soft(onCpu.indirect).toBe(0)
    expect.soft(onCpu.counts[2].plants).toBeGreaterThan(50)
  }
  await view.finish()
  expect(view.consoleErrors).toEqual([])
  expect(view.state.gl.info.memory).toMatchObject({ storageAttributes: 0, indirectStorageAttributes: 0 })
  return turned
}

test("compute passes draw the grass that the CPU's list would, for two cameras and a shadow map", async () => {
  const grass = (
    <>
      <GrassLayer name="short" density={40} fadeDistance={70} height={0.4} castShadow />
      <GrassLayer name="tall" density={4} fadeDistance={20} height={0.9} castShadow />
    </>
  )
  expect(await expectSameAsCpu(GrassDrawList, grass, 80, 5)).toEqual({ passes: 1, cpuLists: 0 })
})

test("compute passes draw the far trees that the CPU's list would, behind hills and nearer trees", async () => {
  const wood = <Foliage type="spruce" density={0.03} population={{ technique: 'grid' }} fadeDistance={400} castShadow />
  await expectSameAsCpu(ImpostorDrawList, wood, 400, 3)
})
