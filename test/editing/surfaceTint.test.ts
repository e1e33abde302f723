import { Vector4 } from 'three'
import { expect, test, vi } from 'vitest'
import { NO_FILES } from '../../src/core/description/files'
import { Edits } from '../../src/core/edits/Edits'
import { makePlan } from '../../src/core/plan/makePlan'
import { SurfaceTint } from '../../src/features/grass/surfaceTint/SurfaceTint'
import { slabs, withPlant } from '../core/support'

function tint(film, world) {
  film.set(world.ground, world.planting('p'), new Vector4(), 1)
  const { attributes, index, drawRange } = film.geometry
  return { colors: String(attributes.color.array), faces: index.array.slice(0, drawRange.count) }
}

test.each([
  [3, 3],
  [0, 0],
  [-11.3, 10.2],
])('a dab at %f, %f tints only the film near it again, and leaves it as a new one would be', (x, z) => {
  const base = makePlan(withPlant({ kind: 'grass' }, {}), NO_FILES, slabs([[-40, -40, 40, 40, 0]]))
  const edits = new Edits()
  const film = new SurfaceTint()
  const before = tint(film, edits.worldOf(base))

  edits.commit({ type: 'stroke', mode: 'erase', target: 'p', radius: 2, strength: 1, softness: 0.5, path: [[x, z]] })
  const world = edits.worldOf(base)
  const reads = vi.spyOn(world.planting('p').population, 'at')
  const after = tint(film, world)
  const readAgain = reads.mock.calls.length
  reads.mockRestore()

  expect(readAgain).toBeLessThan(film.geometry.attributes.position.count / 10)
  expect(after.faces.length).toBeLessThan(before.faces.length)
  const fresh = tint(new SurfaceTint(), world)
  expect(after.colors === fresh.colors && String(after.faces) === String(fresh.faces)).toBe(true)
})
