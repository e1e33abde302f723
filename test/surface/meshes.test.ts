import { Matrix4, Mesh, PlaneGeometry } from 'three'
import { expect, test } from 'vitest'
import { IndexedSurface } from '../../src/features/surface/IndexedSurface'
import { placedMeshes, stampOf } from '../../src/engine/scene/meshes'

test('a mesh is read as far as it is drawn, and again when its draw range changes', () => {
  const road = new Mesh(new PlaneGeometry(4, 1, 4, 1))
  const seen = [
    [0, Infinity],
    [0, 6],
    [6, 6],
  ].map(([start, count]) => {
    road.geometry.setDrawRange(start, count)
    const { minX, maxX } = new IndexedSurface(placedMeshes(road, new Matrix4())).bounds
    return { span: `${minX} to ${maxX}`, stamp: stampOf(road) }
  })
  expect(seen.map(({ span }) => span)).toEqual(['-2 to 2', '-2 to -1', '-1 to 0'])
  expect(new Set(seen.map(({ stamp }) => stamp)).size).toBe(3)
})
