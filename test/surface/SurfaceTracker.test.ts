import { Group, InstancedMesh, Matrix4, Mesh, PlaneGeometry } from 'three'
import { expect, test } from 'vitest'
import { Site } from '../../src/core/Site'
import { SurfaceTracker } from '../../src/features/surface/SurfaceTracker'

const slab = new PlaneGeometry(1, 1).rotateX(-Math.PI / 2)
const slabAt = (x) => new Mesh(slab).translateX(x)
const slabs = (count) => new Group().add(...Array.from({ length: count }, (_, index) => slabAt(2 * index)))

/** `heightAt` as the handle has it, along the row of slabs. */
function heightsOn(surface) {
  const terrain = new Group()
  const tracker = new SurfaceTracker({ onChange() {} })
  tracker.source = surface
  tracker.update(terrain)

  const query = (x, z) => {
    tracker.update(terrain)
    const site = Object.assign(new Site(), { x, z })
    return tracker.mesh.ground.locate(site) ? site.y : undefined
  }
  return (x) => tracker.queryPoint(query, x + 0.1, 0.2)
}

test('a batch of heights reads each mesh about once, not once for each height', () => {
  const surface = slabs(300)
  const heightAt = heightsOn(surface)
  let reads = 0
  for (const mesh of surface.children) mesh.updateMatrix = () => (reads++, Mesh.prototype.updateMatrix.call(mesh))
  for (let index = 0; index < 300; index++) expect(heightAt(2 * index)).toBeCloseTo(0)
  expect(reads).toBeGreaterThanOrEqual(300)
  expect(reads).toBeLessThan(4 * 300)
})

test.for([3, 300])('in the middle of a batch, a change to one of %i meshes is seen', (count) => {
  const surface = slabs(count)
  const [, second, third] = surface.children
  const heightAt = heightsOn(surface)
  const after = (change, x) => (heightAt(0), change(), heightAt(x))
  expect(after(() => second.translateY(3), 2)).toBeCloseTo(3)
  expect(after(() => (second.geometry = slab.clone().translate(0, 1, 0)), 2)).toBeCloseTo(4)
  expect(after(() => (third.visible = false), 4)).toBeUndefined()
  expect(after(() => surface.add(slabAt(-2)), -2)).toBeCloseTo(0)
  expect(after(() => second.removeFromParent(), 2)).toBeUndefined()
})

test('so is an instance that moves', () => {
  const surface = new InstancedMesh(slab, undefined, 100)
  for (let index = 0; index < 100; index++) surface.setMatrixAt(index, new Matrix4().setPosition(2 * index, 0, 0))
  const heightAt = heightsOn(surface)
  expect(heightAt(0)).toBeCloseTo(0)
  surface.setMatrixAt(40, new Matrix4().setPosition(80, 5, 0))
  expect(heightAt(80)).toBeCloseTo(5)
})

test('a mesh that moves to the point from elsewhere is seen by the next batch', async () => {
  const surface = slabs(300)
  const heightAt = heightsOn(surface)
  expect(heightAt(0)).toBeCloseTo(0)
  await Promise.resolve()
  surface.children[200].position.set(0, 7, 0)
  expect(heightAt(0)).toBeCloseTo(7)
})
