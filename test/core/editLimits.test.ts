import { expect, onTestFinished, test, vi } from 'vitest'
import { createLandscape } from '../../src/core'
import { NO_FILES } from '../../src/core/description/files'
import { createEditing } from '../../src/core/edits/editing'
import { Edits } from '../../src/core/edits/Edits'
import { makePlan } from '../../src/core/plan/makePlan'
import { plantsIn } from '../../src/core/planting/plantsIn'
import { square } from './support'

test('sculpting stops at a limit in all: a stroke past it is refused, and a replayed one waits for room', () => {
  const landscape = createLandscape({ height: 0 })
  // Thin lines take up the limit's patches of vertices with little work.
  const line = (row) => ({
    mode: 'raise',
    amount: 1,
    radius: 0.1,
    strength: 1,
    softness: 0,
    path: [
      [0, row * 8],
      [440_000, row * 8],
    ],
  })
  for (const row of [0, 1, 2, 3]) landscape.paint(line(row))
  expect(() => landscape.paint(line(4))).toThrow('17 million vertices')
  landscape.applyEdit({ type: 'stroke', ...line(4) })
  expect([landscape.heightAt(5, 24), landscape.heightAt(5, 32)]).toEqual([1, 0])
  expect(landscape.unappliedEdits()).toMatchObject([{ target: 'ground', count: 1 }])
  landscape.paint({ mode: 'raise', at: [5, 8], radius: 3 })
  expect(landscape.heightAt(5, 8)).toBe(2)
}, 60_000)

test('a landscape that opens a file with a stroke past the limits says so, and keeps the stroke', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const coarse = { heightmap: { data: new Float32Array(9), width: 3, height: 3 }, size: 100 }
  const first = createLandscape(coarse)
  first.paint({ mode: 'raise', at: [0, 0], radius: 5000 })
  const endless = createLandscape({ edits: first.saveEdits() })
  expect(createLandscape({ ...coarse, edits: endless.saveEdits() }).heightAt(0, 0)).toBe(1)
  expect(warn.mock.calls).toEqual([[expect.stringContaining('too much ground')]])
})

test('an edit reads no surveyed point again, and the plan that goes to workers holds none', () => {
  let reads = 0
  const list = Array.from({ length: 10_000 }, (_, index) => [index % 100, Math.floor(index / 100)])
  const points = new Proxy(list, { get: (target, key) => (reads++, target[key]) })
  const plants = [
    { name: 'trees', footprint: 0.2, population: { technique: 'points', points } },
    { name: 'lawn', density: 5, avoid: 'trees' },
  ]
  const base = makePlan({ height: 0, layers: [{ plants }] }, NO_FILES)
  const edits = new Edits()
  const editing = createEditing(
    edits,
    () => base,
    () => 0,
  )
  const look = (name) => {
    const planting = edits.worldOf(base).planting(name)
    planting.signature(square(2))
    return plantsIn(planting, square(2))
  }
  const [tree] = look('trees')
  reads = 0
  editing.paint({ target: 'lawn', mode: 'erase', at: [0, 0], radius: 1 })
  look('lawn')
  editing.paint({ mode: 'raise', at: [0, 0], radius: 2 })
  editing.removePlant(tree.id)
  expect(look('trees').length).toBe(3)
  expect(reads).toBeLessThan(200)
  expect(JSON.stringify(edits.worldOf(base).plan).length).toBeLessThan(5000)
})
