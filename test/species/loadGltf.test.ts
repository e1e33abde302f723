import { useGLTF } from '@react-three/drei'
import { MeshoptEncoder } from 'meshoptimizer/encoder'
import { createServer } from 'node:http'
import { inspect } from 'node:util'
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { setKtx2TranscoderPath } from 'sward'
import { prepareDraco } from '../../src/features/foliage/gltf/draco'
import { loadGltf } from '../../src/features/foliage/gltf/loadGltf'
import { Watchdog } from '../../src/features/foliage/gltf/Watchdog'

const CORNERS = new Float32Array([0, 0, 0, 1, 0, 0, 0, 2, 0])
const renderer = { extensions: { has: () => false } }
const embedded = (bytes) => `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`

const triangle = (changes = {}) =>
  JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 2, 0] }],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ byteLength: 36, uri: embedded(CORNERS.buffer) }],
    ...changes,
  })
const needing = (extension) => ({ extensionsUsed: [extension], extensionsRequired: [extension] })
const dracoFile = triangle({
  ...needing('KHR_draco_mesh_compression'),
  meshes: [
    {
      primitives: [
        {
          attributes: { POSITION: 0 },
          extensions: { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } },
        },
      ],
    },
  ],
})

/** A file's text, or a function that answers for it. Any other path is a 404. */
const files = new Map()
const requests = []
const server = createServer((request, response) => {
  const path = request.url.split('?')[0]
  const file = files.get(path)
  requests.push(path)
  if (typeof file === 'function') file(response)
  else response.writeHead(file ? 200 : 404).end(file)
})
let origin
let served = 0
function serve(file, path = `/${served++}.gltf`) {
  files.set(path, file)
  return `${origin}${path}?key=SECRET`
}
const requestsFor = (url) => requests.filter((path) => path === new URL(url).pathname).length
const cornersOf = (scene) => scene.children[0].geometry.attributes.position.array
const failureOf = (url) => loadGltf(url, renderer).then(() => expect.fail('It loaded.'), inspect)
const holdTimers = () => vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
async function until(isDone) {
  while (!isDone()) await new Promise(setImmediate)
}

beforeAll(async () => {
  vi.stubGlobal('ProgressEvent', Event)
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  origin = `http://127.0.0.1:${server.address().port}`
  useGLTF.setDecoderPath(`${origin}/no-draco/`)
})
afterEach(() => void vi.useRealTimers())
afterAll(() => {
  vi.unstubAllGlobals()
  server.close().closeAllConnections()
})

test.for([true, false])('the app and Sward share one scene and one download (preloaded: %s)', async (isPreloaded) => {
  const url = serve(triangle())
  if (isPreloaded) useGLTF.preload(url)
  const [scene, again] = await Promise.all([loadGltf(url, renderer), loadGltf(url, renderer)])
  await new Promise(setImmediate)
  expect(cornersOf(scene)).toEqual(CORNERS)
  expect(again).toBe(scene)
  expect(useGLTF(url).scene).toBe(scene)
  expect(requestsFor(url)).toBe(1)
})

test.for([true, false])('KHR_meshopt_compression loads (preloaded: %s)', async (isPreloaded) => {
  await MeshoptEncoder.ready
  const bytes = MeshoptEncoder.encodeGltfBuffer(new Uint8Array(CORNERS.buffer), 3, 12, 'ATTRIBUTES', 1)
  const compressed = { buffer: 0, byteLength: bytes.length, byteStride: 12, count: 3, mode: 'ATTRIBUTES' }
  const url = serve(
    triangle({
      ...needing('KHR_meshopt_compression'),
      bufferViews: [{ buffer: 1, byteLength: 36, extensions: { KHR_meshopt_compression: compressed } }],
      buffers: [
        { byteLength: bytes.length, uri: embedded(bytes) },
        { byteLength: 36, extensions: { KHR_meshopt_compression: { fallback: true } } },
      ],
    }),
  )
  if (isPreloaded) useGLTF.preload(url)
  expect(cornersOf(await loadGltf(url, renderer))).toEqual(CORNERS)
})

test.for([
  ['is missing', undefined, /status 404/],
  ['is a web page', '<!doctype html>', /not a whole glTF 2 file/],
  ['breaks off', (response) => response.destroy(), /the request failed/],
  ['has no scene', triangle({ scenes: [] }), /has no scene/],
  ['lacks its buffer', triangle({ buffers: [{ byteLength: 36, uri: 'a.bin?key=SECRET' }] }), /buffer "a\.bin/],
  ['lacks its Draco decoder', dracoFile, /Draco decoder is not at .*no-draco.*useGLTF\.setDecoderPath/],
])('a file that %s fails with the cause and no query, and can be tried again', async ([, file, message]) => {
  const url = serve(file)
  const text = await failureOf(url)
  expect(text).toMatch(message)
  expect(text).toContain(new URL(url).pathname)
  expect(text).not.toContain('SECRET')
  serve(triangle(), new URL(url).pathname)
  expect(cornersOf(await loadGltf(url, renderer))).toEqual(CORNERS)
})

test.for([
  ['is missing', undefined],
  ['is a web page', '<!doctype html>'],
])('a KTX2 transcoder that %s fails the file', async ([, file]) => {
  for (const type of ['js', 'wasm']) serve(file, `/basis/basis_transcoder.${type}`)
  setKtx2TranscoderPath(`${origin}/basis`)
  const text = await failureOf(serve(triangle(needing('KHR_texture_basisu'))))
  expect(text).toMatch(/KTX2 transcoder is not at ".*\/basis\/".*setKtx2TranscoderPath/)
})

test('a preload that is stuck on its Draco decoder fails, naming the path that the app gave', async () => {
  const url = serve(dracoFile)
  // Drei's parser would wait for ever too, but it also leaves a rejection unhandled, which fails a test run.
  const leaveUnanswered = (loader) =>
    loader.register((parser) => {
      if (requestsFor(url) === 1) parser.parse = () => loader.dracoLoader.decoderPending.catch(() => {})
      return { name: 'unanswered' }
    })
  useGLTF.preload(url, `${origin}/own-draco/`, true, leaveUnanswered)
  await until(() => requests.includes('/own-draco/draco_decoder.wasm'))
  holdTimers()
  const failure = failureOf(url)
  await vi.advanceTimersByTimeAsync(3000)
  expect(await failure).toMatch(/Draco decoder is not at .*own-draco/)
})

test.for([
  ['file', () => serve(() => {}, '/silent'), /server sent nothing for 30 s/],
  ['buffer', () => serve(triangle({ buffers: [{ uri: serve(() => {}, '/silent') }] })), /no progress for 30 s/],
])('a %s that never answers fails, and its request is dropped', async ([, createUrl, message]) => {
  const url = createUrl()
  requests.length = 0
  holdTimers()
  const failure = failureOf(url)
  await until(() => requests.includes('/silent'))
  await vi.advanceTimersByTimeAsync(30_000)
  expect(await failure).toMatch(message)
  vi.useRealTimers()
  await new Promise(setImmediate)
  expect(cornersOf(await loadGltf(serve(triangle(), '/silent'), renderer))).toEqual(CORNERS)
})

test('a slow download is not cut off while data arrives', async () => {
  let response
  const url = serve((given) => (response = given))
  const noted = vi.fn()
  vi.stubGlobal('ProgressEvent', noted)
  holdTimers()
  const scene = loadGltf(url, renderer)
  await until(() => response)
  for (let part = 1; part <= 4; part++) {
    await vi.advanceTimersByTimeAsync(20_000)
    response.write(' ')
    await until(() => noted.mock.calls.length === part)
  }
  response.end(triangle())
  expect(cornersOf(await scene)).toEqual(CORNERS)
})

test("an app's own JavaScript decoder for Draco is not refused for lacking WebAssembly", async () => {
  const dracoLoader = { decoderPath: '', decoderConfig: { type: 'js' }, preload: () => ({ decoderPending: null }) }
  const extension = { dracoLoader }
  holdTimers()
  await prepareDraco({ extensions: { KHR_draco_mesh_compression: extension } }, new Watchdog())
  expect(extension.dracoLoader).toHaveProperty('decodeDracoFile')
})
