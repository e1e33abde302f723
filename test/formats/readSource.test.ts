import { once } from 'node:events'
import { createServer } from 'node:http'
import { readSource } from 'sward/formats'
import { afterAll, beforeAll, expect, test } from 'vitest'

const bytes = Uint8Array.of(0, 128, 255)
const server = createServer(({ url, socket }, response) => {
  if (url === '/file') response.end(bytes)
  else if (url === '/hang-up') socket.destroy()
  else if (url === '/huge') response.writeHead(200, { 'Content-Length': 2 ** 30 + 1 }).write(bytes)
  else if (url === '/cut') response.writeHead(200, { 'Content-Length': 99 }).write(bytes, () => socket.end())
  else response.writeHead(Number(url.slice(1))).end()
})
const at = (path) => `http://127.0.0.1:${server.address().port}${path}`

beforeAll(() => once(server.listen(0, '127.0.0.1'), 'listening'))
afterAll(() => void server.close())

test('gives the bytes of every kind of source', async () => {
  const sources = [at('/file'), new URL(at('/file')), 'data:;base64,AID/', new Blob([bytes]), bytes.buffer, bytes]
  for (const source of sources) expect(await readSource(source, 'the map')).toEqual(bytes)
})

test.each([
  ['/404', /status 404\. Check the URL/],
  ['/403', /status 403.*credentials/],
  ['/503', /status 503\. Try again/],
  ['/hang-up', /request failed.*connection/],
  ['/huge', /limit of 1 GiB/],
  ['/cut', /broke off/],
])('names the label, URL, cause and remedy for %s', async (path, message) => {
  const reading = readSource(at(path), 'the map')
  await expect(reading).rejects.toThrow(`the map from ${at(path)}`)
  await expect(reading).rejects.toThrow(message)
})

test.each([
  ['./map.png', /the map from \.\/map\.png.*pass its bytes/],
  ['', /the map.*URL is empty/],
  [42, /the map.*must be a URL/],
])('refuses %j', async (source, message) => {
  await expect(readSource(source, 'the map')).rejects.toThrow(message)
})

test('shortens a long URL in its error', async () => {
  const error = await readSource(`data:;base64,${'!'.repeat(10_000)}`, 'the map').catch((error) => error)
  expect(error.message.length).toBeLessThan(400)
})
