import { Group, Mesh, PlaneGeometry } from 'three'
import { expect, test } from 'vitest'
import { readSurface } from '../../src/features/surface/SurfaceCopy'
import { fingerprintOf } from '../../src/engine/scene/fingerprints'

test('a mesh is read as far as it is drawn, and again when its draw range changes', () => {
  const road = new Mesh(new PlaneGeometry(4, 1, 4, 1))
  const seen = [
    [0, Infinity],
    [0, 6],
    [6, 6],
  ].map(([start, count]) => {
    road.geometry.setDrawRange(start, count)
    const { minX, maxX } = readSurface(road).data.parts[0].bounds
    return { span: `${minX} to ${maxX}`, fingerprint: fingerprintOf(road) }
  })
  expect(seen.map(({ span }) => span)).toEqual(['-2 to 2', '-2 to -1', '-1 to 0'])
  expect(new Set(seen.map(({ fingerprint }) => fingerprint)).size).toBe(3)
})

test('the first of 50,000 meshes is seen to move', () => {
  const { geometry: plane, material } = new Mesh(new PlaneGeometry())
  const town = new Group()
  for (let index = 0; index < 50_000; index++) town.add(new Mesh(plane, material))
  const before = fingerprintOf(town)
  town.children[0].position.y = 0.01
  expect(fingerprintOf(town)).not.toBe(before)
})
