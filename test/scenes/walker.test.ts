import { Group, PerspectiveCamera, Quaternion, Vector3 } from 'three'
import { expect, test } from 'vitest'
import type { Floor } from '../../src/features/walk/Floor'
import { Walker } from '../../src/features/walk/Walker'

const slope = { heightUnder: ({ x, z }: Vector3) => 0.1 * x - 0.2 * z } as Floor

/** Walks forward for a second while turning, and returns the camera's pose in world space. */
function walk(camera: PerspectiveCamera) {
  const walker = new Walker(slope)
  walker.input.readMove = (move) => move.set(0, 0, -1)
  walker.place(camera, [20, -40], 90, 10)
  for (let frame = 0; frame < 20; frame++) {
    walker.input.look.set(2, 1)
    walker.update(camera, 0.05, { eyeHeight: 1.7, speed: 3, fly: false })
  }
  return { position: camera.getWorldPosition(new Vector3()), rotation: camera.getWorldQuaternion(new Quaternion()) }
}

test('a camera in a moved, turned and scaled group walks as one with no parent does', () => {
  const rig = new Group().add(new PerspectiveCamera())
  rig.position.set(5, 30, -8)
  rig.rotation.set(0.3, 2, -0.1)
  rig.scale.setScalar(3)

  const alone = walk(new PerspectiveCamera())
  expect(alone.position.x).toBeLessThan(18)
  expect(alone.position.y).toBeCloseTo(slope.heightUnder(alone.position)! + 1.7)

  const inRig = walk(rig.children[0] as PerspectiveCamera)
  expect(inRig.position.distanceTo(alone.position)).toBeCloseTo(0, 6)
  expect(inRig.rotation.angleTo(alone.rotation)).toBeCloseTo(0, 6)
})
