import { expect, onTestFinished, test, vi } from 'vitest'
import { userEvent } from 'vitest/browser'
import { around } from '../browser/keys'
import { drag } from './input'
import { openPage } from './openPage'

test('a page paints, undoes, redoes, saves and reloads to the same plants', async () => {
  const frame = openPage('/test/editing/savingPage.tsx', 128, 128)
  onTestFinished(() => sessionStorage.clear())
  const opened = (last?) =>
    vi.waitUntil(() => frame.contentWindow.terrain !== last && frame.contentWindow.terrain, 60_000)
  const plantsOf = (terrain) => JSON.stringify(terrain.plantsIn('posts', around(10)))
  const terrain = await opened()
  const states = [plantsOf(terrain)]
  for (const y of [40, 80]) {
    await drag([
      [30, y],
      [100, y],
    ])
    states.push(plantsOf(terrain))
  }
  expect(new Set(states).size).toBe(3)

  frame.contentWindow.focus()
  for (const [keys, state] of [
    ['z', 1],
    ['z', 0],
    ['y', 1],
    ['{Shift>}Z{/Shift}', 2],
  ]) {
    await userEvent.keyboard(`{Control>}${keys}{/Control}`)
    expect(plantsOf(terrain)).toBe(states[state])
  }
  frame.contentWindow.location.reload()
  expect(plantsOf(await opened(terrain))).toBe(states[2])
})
