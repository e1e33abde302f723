import RAPIER from '@dimforge/rapier3d-compat'
import { beforeAll, expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { createRandom } from '../../src/core/hash'
import { box, square } from './support'

beforeAll(() => RAPIER.init())

const random = createRandom(1)
const heightmap = { data: Float32Array.from({ length: 13 * 8 }, () => random() * 5), width: 13, height: 8 }
const landscape = createLandscape({ heightmap, size: [24, 21] })
landscape.paint({ mode: 'raise', at: [3, -2], radius: 5 })

test.each(['heightfield', 'trimesh'])("Rapier's rays meet the %s within 1 cm of the ground", (shape) => {
  for (const region of [square(Infinity), box(-7.3, -5.1, 11, 4)]) {
    const { args, position = [0, 0, 0] } = landscape[shape](region)
    const world = new RAPIER.World({ x: 0, y: 0, z: 0 })
    const collider = world.createCollider(RAPIER.ColliderDesc[shape](...args).setTranslation(...position))
    // Cell centres lie at odd x and at multiples of 3 in z.
    const centres = [-7, -1, 5, 9].flatMap((x) => [-3, 0, 3].map((z) => [x + 1e-4, z]))
    for (const [x, z] of [
      ...centres,
      ...Array.from({ length: 200 }, () => [random() * 18 - 7.3, random() * 9 - 5.1]),
    ]) {
      const drop = collider.castRay(new RAPIER.Ray({ x, y: 50, z }, { x: 0, y: -1, z: 0 }), 100, true)
      expect(Math.abs(50 - drop - landscape.heightAt(x, z))).toBeLessThan(0.01)
    }
    world.free()
  }
})

test('there is no collider off the ground, and none of an absurd size', () => {
  expect([landscape.heightfield(box(50, 0, 60, 5)), landscape.trimesh(box(50, 0, 60, 5))]).toEqual([
    undefined,
    undefined,
  ])
  expect(() => createLandscape().heightfield(square(1e5))).toThrow('5 million vertices')
  expect(() => landscape.trimesh(box(0, 0, NaN, 1))).toThrow("trimesh's region maxX is NaN")
})
