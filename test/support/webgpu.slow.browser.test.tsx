import { BufferAttribute, BufferGeometry } from 'three'
import { IndirectStorageBufferAttribute } from 'three/webgpu'
import { expect, test } from 'vitest'
import { mountTerrain } from './mountTerrain'
import { isMagenta, isRed } from './Picture'

/** A triangle on the ground in front of the camera. */
function createTriangle() {
  const corners = new Float32Array([-9, 0, -2, 9, 0, -2, 0, 0, -20])
  return new BufferGeometry().setAttribute('position', new BufferAttribute(corners, 3))
}

const inRed = (geometry) => () => (
  <mesh key={geometry.id} geometry={geometry}>
    <meshBasicMaterial color="red" />
  </mesh>
)

test.each(['webgpu', 'fallback'])('the harness reads the picture on %s', async (renderer) => {
  const view = await mountTerrain(inRed(createTriangle()), { renderer })
  const picture = view.draw()
  expect(Boolean(view.state.gl.backend.isWebGPUBackend)).toBe(renderer === 'webgpu')
  expect(picture.share(isMagenta, { bottom: 0.2 })).toBe(1)
  expect(picture.share(isRed, { top: 0.7 })).toBeGreaterThan(0.8)
  await view.finish()
  expect(view.consoleErrors).toEqual([])
})

test('the harness counts indirect draws, and collects the errors of WebGPU', async () => {
  const view = await mountTerrain(inRed(createTriangle()), { renderer: 'webgpu' })
  const direct = await view.gl.during(() => view.draw())
  const counts = new IndirectStorageBufferAttribute(new Uint32Array([3, 7, 0, 0]), 4)
  await view.update(inRed(createTriangle().setIndirect(counts)))
  const indirect = await view.gl.during(() => view.draw())
  expect([indirect.draws, indirect.triangles]).toEqual([direct.draws, direct.triangles + 6])

  view.state.gl.backend.device.createBuffer({ size: 4, usage: 0 })
  await view.finish()
  expect(view.consoleErrors).toEqual([expect.stringContaining('GPUValidationError')])
})
