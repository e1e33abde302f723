import { expect, test } from 'vitest'
import { Settling } from '../../src/engine/Settling'

test('a wait that follows another looks at the scene again before it resolves', async () => {
  let steps = 0
  const settling = new Settling({ step: () => steps++, isSettled: () => true })
  const first = settling.wait()
  settling.noteFrame()
  await first
  const before = steps
  await settling.wait()
  expect(steps).toBe(before + 1)
})
