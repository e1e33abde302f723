import { beforeEach, expect, test, vi } from 'vitest'
import { openPage } from '../editing/openPage'
import { enter, field, shownIn, WAIT } from './panel'

beforeEach(() => localStorage.clear())

async function loaded(frame, previous?) {
  const hasPanel = () => frame.contentDocument !== previous && frame.contentDocument.getElementById('posts.density')
  await vi.waitUntil(hasPanel, 60_000)
  return frame
}
const openTab = (width = 800) => loaded(openPage('/test/editor/editorPage.tsx', width, 700))
const saved = () => Object.values(localStorage).map((text) => JSON.parse(text).draft.changes[0].value)
const densities = ({ contentDocument, contentWindow }) => [
  shownIn('posts.density', contentDocument),
  contentWindow.terrain.toJSON().layers[0].plants[0].density,
]

test("a second tab's discard and changes leave the first tab's work, which its reload brings back", async () => {
  const first = await openTab()
  await enter('posts.density', 7, first.contentDocument)
  await expect.poll(saved, WAIT).toEqual([7])
  const [firstKey] = Object.keys(localStorage)

  const second = await openTab()
  await expect.poll(() => densities(second), WAIT).toEqual(['7', 7])
  ;(await field('work.discard my changes', second.contentDocument)).click()
  await expect.poll(() => [localStorage.getItem(firstKey), saved()], WAIT).toEqual([null, [7]])
  await enter('posts.density', 9, second.contentDocument)
  await expect.poll(() => saved().sort(), WAIT).toEqual([7, 9])

  const previous = first.contentDocument
  first.contentWindow.location.reload()
  await loaded(first, previous)
  await expect.poll(() => densities(first), WAIT).toEqual(['7', 7])
  await field('notice.restore other work', first.contentDocument)
  expect([densities(second), saved().sort()]).toEqual([
    ['9', 9],
    [7, 9],
  ])
})

test('on a phone the panel starts folded, opens to less than half, and full storage is told in view', async () => {
  const { contentDocument: page, contentWindow } = await openTab(390)
  const panel = page.querySelector('#leva__root > div')
  await expect.poll(() => panel.getBoundingClientRect().bottom, WAIT).toBeLessThan(60)

  vi.spyOn(contentWindow.Storage.prototype, 'setItem').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError')
  })
  await enter('posts.density', 7, page)
  const alert = await vi.waitUntil(() => page.querySelector('[role=alert]'), WAIT)
  const { top, right, bottom, left } = alert.getBoundingClientRect()
  expect(alert.textContent).toMatch(/storage is full/)
  expect(Math.min(top, left, 390 - right, 700 - bottom)).toBeGreaterThan(0)

  panel.querySelector('i').click()
  await expect.poll(() => [panel.lastChild.style.height, panel.offsetHeight > 200], WAIT).toEqual(['', true])
  expect(panel.getBoundingClientRect().bottom).toBeLessThan(350)
})
