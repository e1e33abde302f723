import { Terrain } from 'sward'
import { expect, onTestFinished, test, vi } from 'vitest'
import { encodePng } from '../support/encodePng'
import { mountTerrain } from '../support/mountTerrain'

const png = encodePng({ width: 2, height: 2, depth: 16, samples: [1000, 1000, 1000, 1000] })
const TINY = { size: [16, 16] }

test('a remount right after a failure fetches again, and heightUnit and heightRange apply', async () => {
  const fetch = vi.spyOn(window, 'fetch').mockImplementation(async () => new Response(png))
  fetch.mockResolvedValueOnce(new Response('', { status: 503 }))
  onTestFinished(() => fetch.mockRestore())
  const terrain = (props) => <Terrain heightmap="/hill.png?key=SECRET" size={4} workers={0} {...props} />

  const failed = await mountTerrain(terrain({ heightUnit: 'feet' }), TINY)
  expect((await failed.failure()).message).toMatch(/from \/hill\.png: .*503/)
  expect(fetch).toHaveBeenCalledOnce()

  const view = await mountTerrain(terrain({ heightUnit: 'feet' }), TINY)
  await vi.waitUntil(() => view.terrain ?? view.error, 20_000)
  expect(view.error).toBeUndefined()
  expect(view.terrain.heightAt(0, 0)).toBeCloseTo(304.8, 3)
  expect(fetch).toHaveBeenCalledTimes(2)

  await view.update(terrain({ heightRange: [0, 655.35] }))
  await vi.waitUntil(() => Math.abs(view.terrain?.heightAt(0, 0) - 10) < 0.001, 20_000)
})
