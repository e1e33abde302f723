import { DoubleSide, MeshBasicMaterial, Raycaster, TorusKnotGeometry, Triangle, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { createRandom } from '../../src/core/hash'
import { Site } from '../../src/core/Site'
import { readSurface } from '../../src/features/surface/SurfaceCopy'
import { named, plantsOn, sheet } from './sites'

test('the topmost and the nearest points are those that three finds by trying every triangle', () => {
  const knot = named('', new TorusKnotGeometry(3, 1, 48, 8), new MeshBasicMaterial({ side: DoubleSide }))
  const { ground } = readSurface(knot)
  const { position } = knot.geometry.toNonIndexed().attributes
  const triangles = Array.from({ length: position.count / 3 }, (_, at) =>
    new Triangle().setFromAttributeAndIndices(position, 3 * at, 3 * at + 1, 3 * at + 2),
  )
  const random = createRandom(1)
  for (let count = 0; count < 60; count++) {
    const point = new Vector3(random(), random(), random() / 2 + 0.25).subScalar(0.5).multiplyScalar(12)
    const site = Object.assign(new Site(), { x: point.x, z: point.z })
    const [hit] = new Raycaster(point.clone().setY(20), new Vector3(0, -1, 0)).intersectObject(knot)
    expect(ground.locate(site) ? site.y : undefined).toEqual(hit && expect.closeTo(hit.point.y, 5))
    ground.locate(site, point.y)
    const distances = triangles.map((each) => each.closestPointToPoint(point, new Vector3()).distanceTo(point))
    expect(point.distanceTo(site)).toBeCloseTo(Math.min(...distances), 5)
  }
})

test('a small region of a large mesh visits few triangles, also when they are shuffled', () => {
  const geometry = sheet(100, 100, [0, 0, 0], 200)
  const { array } = geometry.index
  const random = createRandom(2)
  const visited = () => {
    let count = 0
    readSurface(named('', geometry)).ground.mesh.forEachTriangle({ minX: 1, minZ: 1, maxX: 3, maxZ: 3 }, () => count++)
    return count
  }
  const ordered = visited()
  for (let at = 0; at < array.length; at += 3) {
    const other = 3 * Math.floor((random() * at) / 3)
    for (let corner = 0; corner < 3; corner++)
      [array[at + corner], array[other + corner]] = [array[other + corner], array[at + corner]]
  }
  for (const count of [ordered, visited()]) expect(count >= 32 && count < 120).toBe(true)
})

test.each([1, -1])('a mesh with no normals, at an x scale of %i, gets those that three would compute', (scale) => {
  const normalsOf = (geometry) => {
    const mesh = named('', geometry)
    mesh.scale.set(2 * scale, 1, 1)
    return plantsOn(mesh, { density: 0.3 }).flatMap(({ normal }) => normal)
  }
  const computed = new TorusKnotGeometry(3, 1, 48, 8)
  computed.computeVertexNormals()
  const expected = normalsOf(computed)
  expect(expected.length).toBeGreaterThan(60)
  expect(normalsOf(computed.clone().deleteAttribute('normal'))).toEqual(
    expected.map((value) => expect.closeTo(value, 4)),
  )
})
