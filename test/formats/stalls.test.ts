import { inspect } from 'node:util'
import { loadLandscape } from 'sward/core'
import { readSource } from 'sward/formats'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { requestTile } from '../../src/streaming/elevation/requestTile'

const URL_WITH_KEY = 'http://127.0.0.1/file.png?key=SECRET'

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }))
afterEach(() => void (vi.useRealTimers(), vi.unstubAllGlobals()))

/** A body that gives one byte every 10 s. It ends after `count` of them, or stalls there. */
function trickle(count, ends) {
  let sent = 0
  const pull = async (controller) => {
    if (sent === count) return ends ? controller.close() : new Promise(() => {})
    await new Promise((resolve) => setTimeout(resolve, 10_000))
    controller.enqueue(Uint8Array.of(sent++))
  }
  return new Response(new ReadableStream({ pull }))
}

/** Runs the clock for five minutes from the first request. Gives the result or the error, if there is one by then. */
async function outcome(respond, start) {
  const fetch = vi.fn(async () => respond())
  vi.stubGlobal('fetch', fetch)
  let result = 'still waiting'
  start(fetch).then(
    (value) => (result = value),
    (error) => (result = error),
  )
  while (fetch.mock.calls.length === 0) await new Promise(setImmediate)
  await vi.advanceTimersByTimeAsync(300_000)
  return { result, signal: fetch.mock.calls[0][1]?.signal }
}

test.each([
  ['heightmap', { heightmap: URL_WITH_KEY }],
  ['mask', { size: 9, layers: [{ mask: URL_WITH_KEY }] }],
  ['edits', { edits: URL_WITH_KEY }],
])('a %s that stalls, before or in its body, ends in an error without its query', async (label, description) => {
  for (const respond of [() => new Promise(() => {}), () => trickle(5, false)]) {
    const { result, signal } = await outcome(respond, () => loadLandscape(description))
    expect(result.message).toContain(`${label} from http://127.0.0.1/file.png: the server sent nothing for 30 s`)
    expect(signal.aborted).toBe(true)
  }
})

test('a slow file or tile that keeps arriving loads', async () => {
  const file = await outcome(
    () => trickle(20, true),
    () => readSource(URL_WITH_KEY, 'the map'),
  )
  expect(file.result).toHaveLength(20)
  const decode = async (bytes) => Float32Array.from(bytes)
  const tile = await outcome(
    () => trickle(20, true),
    (fetch) => requestTile(URL_WITH_KEY, { fetch, decode }, new AbortController().signal),
  )
  expect(tile.result.data).toHaveLength(20)
})

test.each([
  ['a refusal', () => new Response('', { status: 403 })],
  ['a failure that quotes the URL', () => Promise.reject(new TypeError(`Failed to parse URL from ${URL_WITH_KEY}`))],
  ['a file that does not decode', () => new Response('<html>')],
])('%s is logged without the query', async (_, respond) => {
  vi.stubGlobal('fetch', async () => respond())
  const logged = inspect(await loadLandscape({ heightmap: URL_WITH_KEY }).catch((error) => error))
  expect(logged).toContain('file.png')
  expect(logged).not.toContain('SECRET')
})
