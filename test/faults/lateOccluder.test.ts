import { BatchedMesh, Group, Scene } from 'three'
import { expect, test, vi } from 'vitest'
import { Environment } from '../../src/engine/environment/Environment'
import { WindState } from '../../src/engine/environment/WindState'
import { Viewer } from '../../src/engine/view/Viewer'
import { BakedLight } from '../../src/features/bakedLight/BakedLight'

test('an occluder that arrives later and cannot be read is the error of <StaticShadows> alone', () => {
  const environment = new Environment(new WindState(), new Viewer())
  const context = { environment, scene: new Scene(), trees: [], reportError: vi.fn() }
  const occluder = { current: null }
  const use = { marker: new Group(), props: { occluders: [occluder] } }
  const light = new BakedLight(context, () => {})
  light.set({ layers: [], uses: [use] })

  occluder.current = new BatchedMesh(1, 3)
  light.update()
  const [error, owner] = context.reportError.mock.calls[0]
  expect(error.message).toMatch(/BatchedMesh/)
  expect(owner).toBe(use)
})
