import { Box3, Mesh, Raycaster, Vector3, type MeshStandardMaterial } from 'three'
import { describe, expect, test } from 'vitest'
import { loadSpecies } from '../../src/species/loadSpecies'
import type { PlantModel } from '../../src/species/PlantModel'
import { BUILT_IN } from './builtIn'

const partsOf = (model: PlantModel) => model.variants.flatMap(({ levels }) => levels.flat())
const materialOf = (model: PlantModel) => partsOf(model)[0].material as MeshStandardMaterial

describe.each(BUILT_IN)('%s', (name, expected) => {
  test('is one draw a level with one material, within its triangle budget', async () => {
    const model = await loadSpecies(name)
    expect(model.variants).toHaveLength(expected.variants)
    expect(new Set(partsOf(model).map(({ material }) => material)).size).toBe(1)
    for (const { levels } of model.variants) {
      expect(levels.map((parts) => parts.length)).toEqual([1, 1, 1])
      levels.forEach(([{ geometry }], level) => {
        expect(geometry.index!.count / 3).toBeLessThanOrEqual(expected.triangles[level])
      })
    }
  })

  test('has its size', async () => {
    for (const { levels } of (await loadSpecies(name)).variants) {
      const { min, max } = new Box3().setFromObject(new Mesh(levels[0][0].geometry))
      const height = name === 'vine' ? -min.y : max.y
      expect(height).toBeGreaterThan(expected.height[0])
      expect(height).toBeLessThan(expected.height[1])
    }
  })

  test('has sound attributes, and a base that stays still', async () => {
    for (const { geometry } of partsOf(await loadSpecies(name))) {
      const { position, normal, bendWeight } = geometry.attributes
      for (const { array } of Object.values(geometry.attributes)) expect(array.every(Number.isFinite)).toBe(true)
      const vertices = Array.from({ length: position.count }, (_, index) => ({
        distance: new Vector3().fromBufferAttribute(position, index).length(),
        normalLength: new Vector3().fromBufferAttribute(normal, index).length(),
        bend: bendWeight.getX(index),
      }))
      expect(vertices.filter(({ normalLength }) => Math.abs(normalLength - 1) > 1e-4)).toEqual([])
      expect(vertices.filter(({ distance, bend }) => distance < 0.1 && bend > 0.02)).toEqual([])
      const sways = vertices.some(({ bend }) => bend > 0.5)
      expect(sways).toBe(!['rock', 'moss', 'leaves'].includes(name))
    }
  })

  test('comes out the same each time, as a fresh model that frees all it owns', async () => {
    const [first, second] = await Promise.all([loadSpecies(name), loadSpecies(name)])
    const bytesOf = (model: PlantModel) =>
      Buffer.concat(
        [
          (materialOf(model).map!.image as { data: Uint8Array }).data,
          ...partsOf(model).map(({ geometry }) => geometry.attributes.position.array),
        ].map(({ buffer }) => new Uint8Array(buffer)),
      )
    expect(bytesOf(first).equals(bytesOf(second))).toBe(true)

    const resourcesOf = (model: PlantModel) => {
      const material = materialOf(model)
      return [material, material.map, material.normalMap, ...partsOf(model).map(({ geometry }) => geometry)].filter(
        (resource) => resource !== null,
      )
    }
    const disposed = new Set<object>()
    for (const resource of [first, second].flatMap(resourcesOf)) resource.dispose = () => disposed.add(resource)
    first.dispose()
    expect(disposed.size).toBe(resourcesOf(first).length)
    expect(resourcesOf(second).some((resource) => disposed.has(resource))).toBe(false)
  })
})

test('a rock fills the circle that grass keeps out of, and reaches into the ground', async () => {
  for (const { geometry, material } of partsOf(await loadSpecies('rock'))) {
    for (let yaw = 0; yaw < 2 * Math.PI; yaw += 0.1) {
      const outward = new Vector3(Math.sin(yaw), 0, Math.cos(yaw))
      for (const y of [0, -0.04]) {
        const [hit] = new Raycaster(outward.clone().setY(y), outward.clone().negate()).intersectObject(
          new Mesh(geometry, material),
        )
        expect(1 - hit.distance).toBeGreaterThan(0.4)
      }
    }
  }
})
