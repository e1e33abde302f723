import { once } from 'node:events'
import { createServer } from 'node:http'
import { createLandscape, loadLandscape } from 'sward/core'
import { expect, onTestFinished, test, vi } from 'vitest'
import { LiveLandscape } from '../../src/engine/landscape/LiveLandscape'
import { MAX_ATTEMPTS, MAX_REQUESTS, SPARE_TILES } from '../../src/streaming/elevation/TileQueue'
import { planet } from './planet'

const ORIGIN = [7.66, 45.98]
const slope = (x, z) => 1500 + 0.1 * x - 0.05 * z
/** Each zoom lies 10 m above the next, so a height tells which one answered. */
const byZoom = (_x, _z, zoom) => 1000 + 10 * (16 - zoom)
const until = (condition) => vi.waitUntil(condition, { timeout: 20_000, interval: 5 })

/** A landscape on a loopback tile server. `answer` may take a request over by returning something. */
async function stream({ answer, tiles, datum, altitude = slope, origin = ORIGIN, ...look } = {}) {
  const earth = planet({ origin, altitude, ...look })
  const requests = []
  const server = createServer(({ url, headers }, response) => {
    const name = /\d+\/\d+\/\d+/.exec(url)[0]
    const request = { name, headers, at: performance.now(), isOpen: true, send: () => response.end(earth.png(name)) }
    response.on('close', () => (request.isOpen = false))
    const attempt = requests.filter((other) => other.name === name).length + 1
    requests.push(request)
    if (!answer?.({ name, zoom: parseInt(name), attempt, response, earth })) request.send()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  const url = `http://127.0.0.1:${server.address().port}/{z}/{x}/{y}.png?token=secret`
  const options = { url, origin, encoding: look.encoding ?? 'terrarium', maxZoom: 16, ...tiles }
  const description = { tiles: options, datum, layers: [{ plants: [{ name: 'fern', type: 'fern' }] }] }
  const errors = []
  const refresh = () => live.set(description)
  const onError = (error) => expect.unreachable(error)
  const live = new LiveLandscape({
    onChange: refresh,
    onError,
    onRecoverableError: (error) => errors.push(error.message),
  })
  onTestFinished(() => {
    live.elevation.stop()
    server.close().closeAllConnections()
  })
  const moveTo = (x, z) => live.elevation.follow({ x, z, viewDistance: 600 })
  refresh()
  moveTo(0, 0)
  return {
    ...{ live, description, earth, requests, errors, moveTo },
    settled: () => until(() => live.elevation.pending === 0),
    heightAt: (x, z) => live.landscape.heightAt(x, z),
    open: () => requests.filter(({ isOpen }) => isOpen),
    timesOf: (name) => requests.filter((request) => request.name === name).map(({ at }) => at),
  }
}

test.each([
  ['the Alps', {}],
  ['Terrain-RGB in the south-west', { origin: [-70.01, -32.65], encoding: 'terrain-rgb' }],
  ['the antimeridian, far north', { origin: [179.9999, 69] }],
  ['a corner of tiles with borders', { origin: [0, 0], border: 1 }],
])('gives true metres in %s', async (_, options) => {
  const { settled, heightAt, errors, live } = await stream(options)
  expect(heightAt(0, 0)).toBeUndefined()
  await settled()
  for (let step = -20; step <= 20; step++) {
    const [x, z] = [step * 29.3, 400 * Math.sin(step)]
    expect(Math.abs(heightAt(x, z) - slope(x, z))).toBeLessThan(0.1)
  }
  const ferns = live.landscape.plantsIn('fern', { minX: -40, minZ: -40, maxX: 40, maxZ: 40 })
  expect(ferns.length).toBeGreaterThan(0)
  for (const {
    position: [x, y, z],
  } of ferns)
    expect(y).toBeCloseTo(heightAt(x, z), 6)
  expect([heightAt(1e6, 0), errors]).toEqual([undefined, []])
})

test.each([
  [1400, 100],
  ['center', 0],
])('datum %s holds from the first height on, and after a journey', async (datum, atOrigin) => {
  const { settled, heightAt, moveTo } = await stream({ datum })
  await until(() => heightAt(0, 0) !== undefined)
  expect(heightAt(0, 0)).toBeCloseTo(atOrigin, 1)
  for (const x of [10_000, 20_000]) await (moveTo(x, 0), settled())
  expect(heightAt(20_000, 0)).toBeCloseTo(atOrigin + 2000, 1)
})

test('parents show while children are slow, requests are limited, and leaving aborts them', async () => {
  let isSlow = true
  const { heightAt, open, moveTo, settled, requests } = await stream({
    altitude: byZoom,
    answer: ({ zoom }) => isSlow && zoom === 16,
  })
  await until(() => heightAt(0, 0) === 1010 && open().length === MAX_REQUESTS)
  expect(requests.filter(({ name }) => name.startsWith('16/'))).toHaveLength(MAX_REQUESTS)

  open()[0].send()
  await until(() => heightAt(0, 0) < 1010)
  isSlow = false
  moveTo(50_000, 0)
  await settled()
  await until(() => open().length === 0)
  expect(heightAt(50_000, 0)).toBe(1000)
})

test('a 404 falls back to the parent, with no cliff and no error', async () => {
  const answer = ({ name, earth, response }) => name === earth.tileAt(16, 0, 0) && response.writeHead(404).end()
  const { settled, heightAt, errors } = await stream({ altitude: byZoom, answer })
  await settled()
  for (const [alongX, alongZ] of [
    [1, 0],
    [0, 1],
    [0.7, 0.7],
    [0.7, -0.7],
  ]) {
    const heights = Array.from({ length: 1200 }, (_, at) => heightAt((at - 600) * alongX, (at - 600) * alongZ))
    expect(heights).toContain(1000)
    expect(heights).toContain(1010)
    expect(Math.max(...heights.slice(1).map((height, at) => Math.abs(height - heights[at])))).toBeLessThan(0.5)
  }
  expect(errors).toEqual([])
})

test.each([
  ['coarse', (zoom) => zoom <= 5, 1110],
  ['fine', (zoom) => zoom === 16, 1000],
])('a server with %s tiles alone is enough', async (_, has, height) => {
  const { settled, heightAt, errors } = await stream({
    altitude: byZoom,
    answer: ({ zoom, response }) => !has(zoom) && response.writeHead(404).end(),
  })
  await settled()
  expect([heightAt(0, 0), errors]).toEqual([height, []])
})

test('a server without tiles is reported once', async () => {
  const { settled, heightAt, errors } = await stream({ answer: ({ response }) => response.writeHead(404).end() })
  await settled()
  expect([heightAt(0, 0), errors]).toEqual([undefined, [expect.stringMatching(/no elevation tile here.*longitude/)]])
})

test.each([
  ['a cut PNG', (response, png) => response.end(png.subarray(0, 60)), /truncated/, 1],
  ['an HTML page', (response) => response.end('<!doctype html>'), /HTML page/, 1],
  [
    'another size',
    (response) => response.end(planet({ origin: ORIGIN, altitude: slope, size: 32 }).png('1/1/1')),
    /32 pixels wide.*64/,
    1,
  ],
  ['a 403', (response) => response.writeHead(403).end(), /status 403.*token/, 1],
  ['a lasting 500', (response) => response.writeHead(500).end(), /status 500/, MAX_ATTEMPTS],
])('%s is reported without its token, and its parent stands in', async (_, spoil, message, attempts) => {
  const answer = ({ name, earth, response }) => name === earth.tileAt(16, 0, 0) && spoil(response, earth.png(name))
  const { settled, heightAt, errors, earth, timesOf } = await stream({ answer })
  await settled()
  const name = earth.tileAt(16, 0, 0)
  expect(errors).toEqual([expect.stringMatching(message)])
  expect(errors[0]).toContain(`/${name}.png. `)
  expect(heightAt(0, 0)).toBeCloseTo(1500, 1)
  const times = timesOf(name)
  expect(times).toHaveLength(attempts)
  times.slice(1).forEach((time, at) => expect(time - times[at]).toBeGreaterThanOrEqual(250 * 2 ** at))
})

test.each([400, 403, 410])(
  'status %i for the tiles past zoom 14 gives one message, with that maxZoom',
  async (status) => {
    const answer = ({ zoom, response }) => zoom > 14 && response.writeHead(status).end()
    const { settled, heightAt, errors, moveTo } = await stream({ altitude: byZoom, answer })
    await settled()
    await (moveTo(3000, 0), settled())
    expect([heightAt(3000, 0), errors]).toEqual([1020, [expect.stringMatching(`status ${status}.*maxZoom to 14;`)]])
    expect(errors[0]).not.toContain('secret')
  },
)

test('a server that refuses every tile gives one message, about the token', async () => {
  const { settled, errors } = await stream({ answer: ({ response }) => response.writeHead(403).end() })
  await settled()
  expect(errors).toEqual([expect.stringMatching(/status 403\. Check tiles.url and its token/)])
})

test('a dropped connection and a 429 are tried again, no sooner than Retry-After', async () => {
  const answer = ({ name, earth, attempt, response }) => {
    if (name !== earth.tileAt(16, 0, 0) || attempt > 2) return false
    return attempt === 1 ? response.destroy() : response.writeHead(429, { 'Retry-After': '1' }).end()
  }
  const { settled, errors, earth, timesOf } = await stream({ answer })
  await settled()
  const times = timesOf(earth.tileAt(16, 0, 0))
  expect([times.length, errors]).toEqual([3, []])
  expect(times[2] - times[1]).toBeGreaterThanOrEqual(1000)
})

test('a Retry-After of an hour stops all requests, and is not waited for', async () => {
  const later = new Date(Date.now() + 3_600_000).toUTCString()
  const answer = ({ zoom, response }) => zoom === 16 && response.writeHead(503, { 'Retry-After': later }).end()
  const send = vi.fn(fetch)
  const { settled, errors, moveTo, live } = await stream({ answer, tiles: { fetch: send } })
  await settled()
  expect(errors[0]).toMatch(/status 503/)
  send.mockClear()
  moveTo(3000, 0)
  expect([send.mock.calls, live.elevation.pending]).toEqual([[], 0])
})

test('a server that never answers is given up on', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const { live, errors } = await stream({ tiles: { minZoom: 16, fetch: () => new Promise(() => {}) } })
  await until(() => (vi.advanceTimersByTime(1000), live.elevation.pending === 0))
  expect(errors[0]).toMatch(/no answer in 15 s/)
})

test("the user's fetch makes the requests, and a new one restarts nothing", async () => {
  const signing = (key) => (url, init) => fetch(url, { ...init, headers: { key } })
  const { settled, requests, description, live, moveTo } = await stream({ tiles: { fetch: signing('old') } })
  await settled()
  const { world } = live
  description.tiles = { ...description.tiles, fetch: signing('new') }
  live.set(description)
  expect(live.world).toBe(world)
  await (moveTo(900, 0), settled())
  expect([...new Set(requests.map(({ headers }) => headers.key))]).toEqual(['old', 'new'])
})

test('memory stays level on a journey, and an arrival changes signatures near it only', async () => {
  const { settled, moveTo, live, open } = await stream({
    answer: ({ name, earth }) => name === earth.tileAt(16, 20_000, 0),
  })
  await settled()
  for (let x = 2000; x < 20_000; x += 2000) {
    await (moveTo(x, 0), settled())
    expect(live.world.assets.size).toBeLessThanOrEqual(5 * 9 + SPARE_TILES)
  }
  moveTo(20_000, 0)
  await until(() => live.elevation.pending === 1)
  const signatures = () =>
    [20_000, 20_600].map((x) => live.world.ground.signature({ minX: x, minZ: 0, maxX: x + 20, maxZ: 20 }))
  const before = signatures()
  await until(() => open().length === 1)
  await (open()[0].send(), settled())
  expect(signatures().map((signature, at) => signature === before[at])).toEqual([false, true])
})

const tiles = { url: '/{z}/{x}/{y}.png', encoding: 'terrarium', origin: ORIGIN }

test.each([
  [{ tiles }, /only <Terrain> can load them.*heightmap/],
  [{ tiles, size: 5 }, /size does not apply.*tiles/],
  [{ tiles: { ...tiles, url: '/a.png' } }, /tiles\.url.*\{z\}, \{x\} and \{y\}/],
  [{ tiles: { ...tiles, origin: [36.1, -112.1] } }, /tiles\.origin\[1\].*latitude, which comes second/],
  [{ tiles: { ...tiles, encoding: undefined } }, /tiles\.encoding is missing/],
  [{ tiles: { ...tiles, minZoom: 16 } }, /minZoom at or below maxZoom/],
])('createLandscape and loadLandscape refuse %j', async (description, message) => {
  expect(() => createLandscape(description)).toThrow(message)
  await expect(loadLandscape(description)).rejects.toThrow(message)
})
