import { Tree } from '@dgreenheck/ez-tree'
import * as THREE from 'three'
import { expect, test, vi } from 'vitest'
import { standingAt } from '../browser/keys'
import { card, coverOf, mountBoth, needles } from './models'

test.for([
  ['Pine Medium', true],
  ['Pine Medium', false],
  ['Oak Medium', true],
])("ez-tree's %s covers what it does in three, and as much from afar (MSAA: %s)", async ([preset, antialias]) => {
  const tree = new Tree()
  tree.loadPreset(preset)
  await vi.waitUntil(() => tree.leavesMesh.material.map.image && tree.branchesMesh.material.map.image, 20_000)
  tree.scale.setScalar(4 / new THREE.Box3().setFromObject(tree).max.y)
  tree.position.set(5, 0, -7)
  // Yellow light leaves no blue in the tree, so that blue measures the background.
  const lights = (
    <>
      <hemisphereLight args={['yellow', '#550', 1.5]} />
      <directionalLight color="yellow" position={[30, 50, 20]} intensity={3} />
    </>
  )
  const view = await mountBoth(tree, standingAt([5, -7]), { antialias, lights, size: [320, 320] })
  const covers = []
  for (const distance of [14, 28, 56, 112]) {
    view.look([5.013, 2, distance - 7], [5.013, 2, -7])
    const { sward, three } = await view.compare()
    covers.push([sward, three].map((picture) => coverOf(picture) * (distance / 14) ** 2))
  }
  const [[near, nearInThree]] = covers
  expect(near / nearInThree).toBeLessThan(1.2)
  for (const [sward, three] of covers) {
    expect(sward / three).toBeGreaterThan(0.95)
    expect(sward / near).toBeGreaterThan(0.85)
  }
  expect(view.consoleErrors).toEqual([])
})

test.for(['Standard', 'Physical', 'Lambert', 'Phong', 'Toon', 'Matcap'])(
  'blended leaves in a Mesh%sMaterial with a hook keep their cover',
  async (kind) => {
    const material = new THREE[`Mesh${kind}Material`]({ color: 'lime', map: needles(), transparent: true })
    material.onBeforeCompile = (shader) => (shader.vertexShader += '\n// changed')
    const view = await mountBoth(card(material), {}, { antialias: true, eye: [0.013, 1, 16] })
    const { sward, three } = await view.compare()
    expect(coverOf(sward) / coverOf(three)).toBeGreaterThan(0.85)
    expect(coverOf(sward) / coverOf(three)).toBeLessThan(1.15)
    expect(view.consoleErrors).toEqual([])
  },
)
