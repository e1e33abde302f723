import fc from 'fast-check'
import { BoxGeometry, Ray, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { provideCode } from '../../src/core/optionalCode'
import { World } from '../../src/core/World'
import { sunlightOver } from '../../src/streaming/sun/bakedSun'
import { Occluders } from '../../src/streaming/sun/Occluders'
import { Sunlight } from '../../src/streaming/sun/Sunlight'
import { square, worldOf } from '../core/support'

provideCode({ Sunlight })

test('occluders shade just the points from which a ray to the sun meets a triangle', () => {
  const property = fc.property(fc.integer(), fc.boolean(), (seed, isOverhead) => {
    const random = createRandom(seed)
    const point = () => new Vector3(random(), random(), random()).subScalar(0.5).multiplyScalar(10)
    const triangles = Array.from({ length: 12 }, () => [point(), point(), point()])
    const toSun = isOverhead ? new Vector3(0, 1, 0) : point().normalize()
    const occluders = new Occluders(
      triangles.flat().flatMap((corner) => corner.toArray()),
      toSun.toArray(),
    )
    for (const origin of Array.from({ length: 50 }, point)) {
      const { x, y, z } = origin
      const isHit = triangles.some((corners) =>
        new Ray(origin, toSun).intersectTriangle(...corners, false, new Vector3()),
      )
      expect(occluders.shades(x, y, z)).toBe(isHit)
      if (isHit) expect(occluders.mayShade({ minX: x - 1, maxX: x, minZ: z, maxZ: z + 1 }, y, y + 1)).toBe(true)
    }
  })
  fc.assert(property, { seed: 4, numRuns: 100 })
})

function sunlightOn({ plan, assets }, toSun: Vector3, triangles?) {
  const sun = { direction: toSun.normalize().toArray(), shadows: true, occluders: triangles && 'triangles' }
  return sunlightOver(
    new World({ ...plan, view: { sun, baked: [] } }, new Map([...assets, ['triangles', triangles]])),
    square(16),
  )
}
const level = (x) => ({ x, y: 0, z: 0, normalX: 0, normalY: 1, normalZ: 0 })

test('a far hill shades the ground as far as its height and the sun say', () => {
  const world = worldOf({ height: (x) => Math.max(0, 50 - Math.max(0, Math.abs(x - 130) - 30)) })
  const shades = [0.4, 0.6, -0.1].map((rise) => sunlightOn(world, new Vector3(1, rise, 0)).shadeAt(level(0)))
  expect(shades).toEqual([1, 0, 1])
})

test('a wall that faces the sun does not shade itself, whichever way it runs', () => {
  for (let yaw = 0; yaw < 6.3; yaw += Math.PI / 8) {
    const wall = new BoxGeometry(4, 4, 1).translate(0, 0, -0.5).rotateY(yaw).toNonIndexed().attributes.position.array
    const site = { ...level(0), normalX: Math.sin(yaw), normalY: 0, normalZ: Math.cos(yaw) }
    const toSun = new Vector3(site.normalX, 1, site.normalZ)
    expect(sunlightOn(worldOf({ height: 0 }), toSun, wall).shadeAt(site)).toBe(0)
  }
})

test('the shadow of a sharp ridge has no stripes, and ends where it should', () => {
  const world = worldOf({ height: (x) => Math.max(0, 6 - 3 * Math.abs(x)) })
  const sunlight = sunlightOn(world, new Vector3(2, 1, 0))
  const shades = Array.from({ length: 12 }, (_, step) => sunlight.shadeAt(level(-3 - step)))
  expect(shades.slice(0, 8)).toEqual(Array(8).fill(1))
  expect(shades.slice(10)).toEqual([0, 0])
})

test('occluders are indexed once for all the worlds of a stroke, and again for another sun', () => {
  const roof = new BoxGeometry(2, 1, 2).translate(0, 5, 0).toNonIndexed().attributes.position.array
  const under = (x) => sunlightOn(worldOf({ height: 0 }), new Vector3(x, 1, 0), roof)
  expect(under(0).occluders[0]).toBe(under(0).occluders[0])
  expect([0, 1, 0].map((x) => under(x).shadeAt(level(0)))).toEqual([1, 0, 1])
})
