import { Environment } from '@react-three/drei'
import { DataTexture, EquirectangularReflectionMapping } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { garden, SMALL } from '../scenes/garden'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'

const hills = (props) => garden({ height: undefined, seed: 2, ...props })

test('a lost context comes back with the edits made before the loss and during it', async () => {
  const sky = new DataTexture(new Uint8Array(64 * 32 * 4).fill(200), 64, 32)
  Object.assign(sky, { mapping: EquirectangularReflectionMapping, needsUpdate: true })
  const view = await mountTerrain(hills({ material: undefined }), {
    ...SMALL,
    lights: <Environment map={sky} />,
    ownContext: true,
  })
  const erase = (x) => view.terrain.paint({ target: 'grass', at: [x, -3], radius: 1.5, strength: 1, mode: 'erase' })
  await view.settle()
  erase(-1)
  const once = await view.settle()
  erase(1)
  const twice = await view.settle()
  expect(twice.difference(once)).toBeGreaterThan(0.02)
  view.terrain.undo()
  await view.settle()

  const { gl } = view.state
  const event = (name) => new Promise((resolve) => gl.domElement.addEventListener(name, () => setTimeout(resolve)))
  gl.forceContextLoss()
  await event('webglcontextlost')
  view.terrain.redo()
  await view.terrain.settled()
  gl.forceContextRestore()
  await event('webglcontextrestored')
  expect(view.draw().difference(twice)).toBe(0)
  view.terrain.undo()
  expect((await view.settle()).difference(once)).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test('workers that crash, die without a word, or are blocked by a policy cost only speed', async () => {
  const view = await mountTerrain(hills({ workers: 0 }), SMALL)
  const picture = await view.settle()
  expect(picture.share(isRed)).toBeGreaterThan(0.1)
  const RealWorker = Worker
  onTestFinished(() => void (vi.unstubAllGlobals(), vi.useRealTimers()))
  async function expectSamePicture(key) {
    await view.update(hills({ key, workers: 2 }))
    expect((await view.settle()).difference(picture)).toBe(0)
  }

  let crashes = 0
  const faulty = URL.createObjectURL(new Blob(['onmessage = () => { throw new Error("crash") }']))
  vi.stubGlobal('Worker', function () {
    const worker = new RealWorker(faulty)
    worker.addEventListener('error', () => crashes++)
    return worker
  })
  await expectSamePicture('crash')
  expect(crashes).toBeGreaterThan(0)

  let deaths = 0
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  vi.stubGlobal('Worker', function (url, options) {
    const worker = new RealWorker(url, options)
    worker.addEventListener('message', () => {
      worker.terminate()
      deaths++
      setTimeout(() => vi.advanceTimersByTime(60_000))
    })
    return worker
  })
  await expectSamePicture('silence')
  expect(deaths).toBeGreaterThan(0)
  vi.useRealTimers()
  vi.unstubAllGlobals()

  // A policy cannot be lifted, so this comes last in the file.
  const onViolation = vi.fn()
  document.addEventListener('securitypolicyviolation', onViolation)
  const policy = { httpEquiv: 'Content-Security-Policy', content: "worker-src 'none'" }
  document.head.append(Object.assign(document.createElement('meta'), policy))
  await expectSamePicture('policy')
  expect(onViolation).toHaveBeenCalled()
  expect(view.consoleErrors).toEqual([])
})
