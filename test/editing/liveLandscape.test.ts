import { createLandscape } from 'sward/core'
import { expect, test, vi } from 'vitest'
import { LiveLandscape } from '../../src/engine/landscape/LiveLandscape'

const events = { onChange() {}, onError: vi.fn(), onSetback: vi.fn() }
const describe = (density = 2, edits?) => ({
  edits,
  layers: [{ plants: [{ name: 'posts', kind: 'scatter', density }] }],
})

function open() {
  const live = new LiveLandscape(events)
  const set = (...settings) => live.set(describe(...settings), undefined, undefined)
  set()
  return { live, set }
}

test('a dab makes a new world from the same plan, and a new prop a new plan with the same edits', () => {
  const { live, set } = open()
  const before = live.world
  live.landscape.paint({ mode: 'raise', at: [0, 0], radius: 4 })
  set()
  const raised = live.landscape.heightAt(0, 0)
  expect(raised).toBeCloseTo(createLandscape().heightAt(0, 0) + 1)
  expect(live.world).not.toBe(before)
  expect(live.world.plan.plants).toBe(before.plan.plants)
  set(3)
  expect([live.world.plan.plants[0].density, live.landscape.heightAt(0, 0)]).toEqual([3, raised])
})

test('an app that hands back every save can undo to nothing and redo', () => {
  const { live, set } = open()
  live.landscape.paint({ target: 'posts', at: [0, 0], radius: 4 })
  set(2, live.edits.save())
  live.edits.undo()
  set(2, live.edits.save())
  expect([live.edits.isEmpty, live.edits.canRedo()]).toEqual([true, true])
})
