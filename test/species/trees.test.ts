import { Mesh, Raycaster, Vector3, type MeshStandardMaterial } from 'three'
import { describe, expect, test } from 'vitest'
import { SPECIES, type SpeciesName } from '../../src/core/species'
import { loadSpecies } from '../../src/species/loadSpecies'
import type { PlantPart } from '../../src/species/PlantModel'
import { runInSlices } from '../../src/species/runInSlices'
import { silhouette } from './silhouette'

const TREES = Object.keys(SPECIES).filter((name) => SPECIES[name].sizes) as SpeciesName[]

const pointsOf = ({ geometry: { attributes } }: PlantPart) =>
  Array.from({ length: attributes.position.count }, (_, index) =>
    new Vector3().fromBufferAttribute(attributes.position, index),
  )

describe.each(TREES)('%s', async (name) => {
  const model = await loadSpecies(name)
  const variants = model.variants.map(({ levels }, index) => ({
    parts: levels.flat(),
    size: SPECIES[name].sizes![index],
  }))

  test('is one part a level with one material, within its triangle budget', () => {
    expect(variants).toHaveLength(SPECIES[name].variants)
    expect(new Set(variants.flatMap(({ parts }) => parts.map(({ material }) => material))).size).toBe(1)
    for (const { parts } of variants) {
      expect(parts).toHaveLength(3)
      parts.forEach(({ geometry }, level) => {
        expect(geometry.index!.count / 3).toBeLessThanOrEqual([5000, 1200, 300][level])
        for (const { array } of Object.values(geometry.attributes)) expect(array.every(Number.isFinite)).toBe(true)
      })
    }
  })

  test('has the sizes that the core gives, and roots below the ground', () => {
    for (const { parts, size } of variants) {
      const [height, crownRadius, trunkRadius, logLength] = size
      const points = pointsOf(parts[0])
      const reach = Math.max(...points.map(({ x, z }) => Math.hypot(x, z)))
      // The corners of the outermost cards are clear.
      expect(reach / crownRadius).toBeGreaterThan(0.95)
      expect(reach / crownRadius).toBeLessThan(1.3)
      for (const part of parts)
        expect(Math.min(...pointsOf(part).map(({ y }) => y))).toBeLessThan(logLength ? 0 : -0.25)
      if (logLength) continue
      expect(Math.abs(Math.max(...points.map(({ y }) => y)) - height)).toBeLessThan(0.1 * height + 0.2)

      const breast = Math.min(0.6 + 2.2 * trunkRadius, 0.75 * height)
      const [hit] = new Raycaster(new Vector3(0, breast, 0), new Vector3(1, 0, 0)).intersectObject(
        new Mesh(parts[0].geometry, parts[0].material),
      )
      const [opposite] = new Raycaster(new Vector3(0, breast, 0), new Vector3(-1, 0, 0)).intersectObject(
        new Mesh(parts[0].geometry, parts[0].material),
      )
      expect(Math.abs((hit.distance + opposite.distance) / (2 * trunkRadius) - 1)).toBeLessThan(0.2)
    }
  })

  test('keeps its cover within 20% and its colour within 10% from level to level', () => {
    for (const { parts, size } of [variants[0], variants.at(-1)!]) {
      const [finest, ...coarser] = parts.map((part) => silhouette(part, size[0], size[1], 0.3))
      for (const { cover, color } of coarser) {
        expect(Math.abs(cover / finest.cover - 1)).toBeLessThan(0.2)
        color.forEach((value, channel) => expect(Math.abs(value / finest.color[channel] - 1)).toBeLessThan(0.1))
      }
    }
  })

  test('has variants that are different trees, and not one tree at several sizes', () => {
    const shapes = variants.map(({ parts, size }) => pointsOf(parts[0]).map((point) => point.divideScalar(size[0])))
    for (let index = 1; index < shapes.length; index++) {
      const samples = shapes[index].filter((_, at, { length }) => at % Math.ceil(length / 30) === 0)
      const gaps = samples.map((point) => Math.min(...shapes[index - 1].map((other) => point.distanceTo(other))))
      // A scaled copy would have no gap at all.
      expect(Math.max(...gaps)).toBeGreaterThan(0.01)
    }
  })

  test('tells leaves from wood at every level, and keeps its foot still', () => {
    for (const { geometry } of variants.flatMap(({ parts }) => parts)) {
      const { bendWeight, position } = geometry.attributes
      expect(bendWeight.itemSize).toBe(name === 'deadwood' ? 1 : 4)
      if (name === 'deadwood') continue
      const vertices = Array.from({ length: position.count }, (_, index) => index)
      expect(new Set(vertices.map((index) => bendWeight.getZ(index) > 0)).size).toBe(2)
      // The shader tells a tree by a phase below 1.
      expect(vertices.every((index) => bendWeight.getW(index) < 1)).toBe(true)
      const roots = vertices.filter((index) => position.getY(index) < 0 && bendWeight.getZ(index) === 0)
      expect(Math.max(...roots.map((index) => bendWeight.getX(index) + bendWeight.getY(index)))).toBe(0)
    }
  })

  test('frees its geometries, its material and its texture', () => {
    const parts = variants.flatMap(({ parts }) => parts)
    const material = parts[0].material as MeshStandardMaterial
    const alive = new Set([material, material.map!, ...parts.map(({ geometry }) => geometry)])
    for (const resource of alive) resource.dispose = () => void alive.delete(resource)
    model.dispose()
    expect(alive.size).toBe(0)
  })
})

test('sliced work lets other tasks run, and passes on its error', async () => {
  let hasOtherTaskRun = false
  setTimeout(() => (hasOtherTaskRun = true))
  function* work() {
    while (!hasOtherTaskRun) yield
    throw new Error('after the other task')
  }
  await expect(runInSlices(work())).rejects.toThrow('after the other task')
})
