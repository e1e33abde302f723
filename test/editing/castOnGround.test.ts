import { BackSide, BoxGeometry, Mesh, MeshBasicMaterial, Ray, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { makePlan } from '../../src/core/plan/makePlan'
import { Site } from '../../src/core/Site'
import { World } from '../../src/core/World'
import { castOnGround } from '../../src/editor/brush/castOnGround'
import { readSurface } from '../../src/features/surface/SurfaceCopy'

function groundOf(description, mesh?) {
  const surface = mesh && readSurface(mesh)
  const { plan, assets } = makePlan(description, { masks: new Map() }, surface)
  return new World(plan, assets).ground
}
const rayOf = (from, way) => new Ray(new Vector3(...from), new Vector3(...way).normalize())

test('a ray stops on the first hill in its way', () => {
  const ground = groundOf({ hills: { height: 40, scale: 80 } })
  const random = createRandom(4)
  const gapAt = (ray, distance) => {
    const { x, y, z } = ray.at(distance, new Vector3())
    const site = Object.assign(new Site(), { x, z })
    ground.locate(site)
    return y - site.y
  }
  for (let cast = 0; cast < 40; cast++) {
    const ray = rayOf([random() * 900, 0, random() * 900], [random() - 0.5, -0.08 - random() / 4, random() - 0.5])
    ray.origin.y += 20 - gapAt(ray, 0)
    const distance = castOnGround(ground, ray, 5000)
    expect(Math.abs(gapAt(ray, distance))).toBeLessThan(0.001)
    for (let before = 0; before < distance; before += 0.5) expect(gapAt(ray, before)).toBeGreaterThan(-0.05)
  }
})

test('a ray misses the sky, the space beside a map, and its underside', () => {
  const ground = groundOf({ height: 0, size: 10 })
  const rays = [rayOf([0, 2, 0], [1, 1, 0]), rayOf([9, 2, 0], [0, -1, 0]), rayOf([-20, 1, 0], [1, -0.2, 0])]
  expect(rays.map((ray) => castOnGround(ground, ray, 100))).toEqual([undefined, undefined, undefined])
})

test('on a surface it meets a wall, and the floor of a cave through its undrawn roof', () => {
  const block = new Mesh(new BoxGeometry(4, 4, 4))
  expect(castOnGround(groundOf({}, block), rayOf([-10, 0.3, 0.1], [1, 0, 0]), 100)).toBeCloseTo(8)
  block.material = new MeshBasicMaterial({ side: BackSide })
  expect(castOnGround(groundOf({}, block), rayOf([0.3, 10, 0.1], [0, -1, 0]), 100)).toBeCloseTo(12)
})
