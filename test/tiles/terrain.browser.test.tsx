import { GrassLayer, Terrain } from 'sward'
import { MeshBasicMaterial, PerspectiveCamera } from 'three'
import { expect, test, vi } from 'vitest'
import { encodeRaw } from '../formats/encodeTiff'
import { land } from '../formats/land'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isMagenta, isRed } from '../support/Picture'
import { planet } from './planet'

const origin = [7.66, 45.98]
const blue = new MeshBasicMaterial({ color: 'blue' })
const altitude = (x, z, zoom) => 1500 + 25 * Math.sin(x / 90) * Math.cos(z / 70) + 15 * (16 - zoom)
const earth = planet({ origin, altitude })

/** `answer` may give a response of its own, or hold one back. */
function tilesOf(answer = (_name) => undefined) {
  const fetch = async (name) => (await answer(name)) ?? new Response(earth.png(name))
  return { url: '{z}/{x}/{y}', encoding: 'terrarium', origin, maxZoom: 16, fetch }
}

test.each([0, 1])(
  'nothing is drawn before the first tiles, then grass stands on them (%i workers)',
  async (workers) => {
    const { promise: gate, resolve: open } = Promise.withResolvers()
    const answer = vi.fn(() => gate)
    const onReady = vi.fn()
    const view = await mountTerrain(
      <Terrain
        tiles={tilesOf(answer)}
        datum="center"
        material={blue}
        tintSurface={false}
        workers={workers}
        onReady={onReady}
      >
        <GrassLayer color="red" tipColor="red" fadeDistance={15} />
      </Terrain>,
    )
    const settling = view.settle()
    await vi.waitUntil(() => answer.mock.calls.length > 0, 20_000)
    expect([view.draw().share(isMagenta), view.terrain.heightAt(0, 0), view.terrain.stats().tiles]).toEqual([
      1,
      undefined,
      0,
    ])
    expect(onReady).not.toHaveBeenCalled()

    open()
    const picture = await settling
    expect(view.terrain.heightAt(0, 0)).toBeCloseTo(0, 6)
    expect(view.terrain.heightAt(100, 0)).toBeCloseTo(altitude(100, 0, 16) - 1500, 0)
    expect(picture.share(isRed, { top: 0.6 })).toBeGreaterThan(0.3)
    expect(view.terrain.toJSON).toThrow(/tiles\.fetch/)
    await vi.waitFor(() => expect(onReady).toHaveBeenCalledOnce())
    expect(view.consoleErrors).toEqual([])
  },
)

test('missing and damaged tiles leave no cracks, and reach onError but not the boundary', async () => {
  const spoilt = {
    [earth.tileAt(16, 0, -500)]: () => new Response('', { status: 404 }),
    [earth.tileAt(16, 0, 0)]: () => new Response(earth.png('0/0/0').slice(0, 50)),
  }
  const onError = vi.fn()
  const terrain = () => (
    <Terrain tiles={tilesOf((name) => spoilt[name]?.())} datum={1500} material={blue} onError={onError} />
  )
  const camera = new PerspectiveCamera(50, 16 / 9, 1, 6000)
  const view = await mountTerrain(terrain(), { camera, size: [320, 180], eye: [0.3, 220, 0.4], target: [30, 0, -380] })
  expect((await view.settle()).share(isBlue)).toBe(1)
  expect(onError.mock.calls).toEqual([[expect.objectContaining({ message: expect.stringMatching(/truncated/) })]])

  const { tilesBuilt } = view.terrain.stats()
  await view.update(terrain())
  await view.settle()
  expect([view.terrain.stats().tilesBuilt, view.error]).toEqual([tilesBuilt, undefined])

  view.look([90_000.3, 220, 0.4], [90_030, 0, -380])
  expect((await view.settle()).share(isBlue)).toBe(1)
  expect(view.terrain.heightAt(90_000, 0)).toBeCloseTo(altitude(90_000, 0, 16) - 1500, 0)
})

test('settled() ends when every tile fails, and the console hears of it without an onError', async () => {
  const view = await mountTerrain(<Terrain tiles={tilesOf(() => new Response('', { status: 401 }))} />)
  expect((await view.settle()).share(isMagenta)).toBe(1)
  expect([view.consoleErrors[0], view.error]).toEqual([expect.stringMatching(/status 401/), undefined])
})

test('unmounting aborts the requests', async () => {
  const signals = []
  const fetch = (_url, { signal }) => new Promise(() => signals.push(signal))
  const view = await mountTerrain(<Terrain tiles={{ ...tilesOf(), fetch }} />)
  await vi.waitUntil(() => signals.length > 0, 20_000)
  view.unmount()
  await vi.waitUntil(() => signals.every(({ aborted }) => aborted), 5000)
})

test('<Terrain> takes RAW options and a datum', async () => {
  const samples = land(48, 20)
  const heightmap = new File([encodeRaw('Float32', samples, 'big')], 'HILL.R32')
  const view = await mountTerrain(<Terrain heightmap={heightmap} raw={{ width: 48, byteOrder: 'big' }} datum={900} />)
  expect(view.terrain.heightAt(23.5, 9.5)).toBe(samples.at(-1) - 900)
})
