import { expect, test, vi } from 'vitest'
import { MemoryBudget } from '../../src/streaming/MemoryBudget'
import { stream } from './stream'

vi.spyOn(console, 'warn').mockImplementation(() => {})

/** With the slack of their pool. */
const BYTES_PER_BLADE = 14

function budgeted(density, reach) {
  const { streamer, view, grass, moveTo, settle } = stream(density, { reach, land: { height: 0 } })
  streamer.trees = [grass]
  Object.assign(grass.thinning, { full: 6, knee: 16, far: 90 })
  const budget = new MemoryBudget()
  budget.setTrees([grass])
  /** The share of the budget that the wanted tiles take. */
  return async (mebibytes, x, z) => {
    view.detail = budget.fit(8, 1, 0, mebibytes, false)
    moveTo(x, z)
    await settle()
    const wanted = [...grass.resident].filter((tile) => tile.wantedAt === grass.selection)
    return (wanted.reduce((sum, tile) => sum + tile.resident.data.count, 0) * BYTES_PER_BLADE) / 2 ** 20 / mebibytes
  }
}

test.for([
  [1, 100, 60],
  [1, 400, 1000],
  [4, 30, 100],
])('%i MiB hold a density of %i to %i m, and are well used', async ([mebibytes, density, reach]) => {
  const shareAt = budgeted(density, reach)
  for (const share of [await shareAt(mebibytes, 0.1, 0.1), await shareAt(mebibytes, 13.7, -21.2)]) {
    expect(share).toBeLessThanOrEqual(1)
    expect(share).toBeGreaterThan(0.6)
  }
})

test('lowering the budget shrinks the tiles that are already there', async () => {
  const shareAt = budgeted(100, 40)
  await shareAt(5, 0.1, 0.1)
  expect(await shareAt(1, 0.1, 0.1)).toBeLessThanOrEqual(1)
})
