import { Mesh, MeshLambertMaterial, PlaneGeometry } from 'three'
import { expect, test, vi } from 'vitest'
import { standingAt } from '../browser/keys'
import { isGreen, isMagenta, isRed } from '../support/Picture'
import { coverOf, greenOf, leafCard, mountBoth, needles, textureOf } from './models'

/** The card is about 90 pixels wide from 8 m, and 11 from 64 m. */
const DISTANCES = [8, 16, 32, 64]
const cardPixels = (distance) => (128 / (distance * Math.tan(Math.PI / 18))) ** 2

test.for([
  ['with MSAA', true, {}],
  ['without MSAA', false, {}],
  ['unlit, with MSAA', true, { lighting: 'unlit' }],
])('thin cut-out leaves keep their cover and colour at every distance, %s', async ([, antialias, props]) => {
  const model = leafCard({ map: needles(), alphaTest: 0.5 })
  const view = await mountBoth(model, props, { antialias })
  for (const distance of DISTANCES) {
    view.look([0.013, 1, distance], [0.013, 1, 0])
    const { sward, three } = await view.compare()
    const share = coverOf(sward) / cardPixels(distance)
    expect.soft(coverOf(sward)).toBeGreaterThan(0.95 * coverOf(three))
    expect.soft(share).toBeGreaterThan(0.2)
    expect.soft(share).toBeLessThan(0.34)
    expect.soft(greenOf(sward)).toBeGreaterThan(215)
  }
  expect(view.consoleErrors).toEqual([])
})

test('an alphaMap, an image that arrives late and another cutoff keep their cover too', async () => {
  const alphaMap = needles()
  const { image } = alphaMap
  Object.assign(alphaMap, { image: null, version: 0, colorSpace: '' })
  const model = leafCard({ alphaMap, alphaTest: 0.5 })
  const view = await mountBoth(model, {}, { eye: [0.013, 1, 32] })
  await view.settle()
  Object.assign(alphaMap, { image, needsUpdate: true })
  expect(coverOf(await view.settle()) / cardPixels(32)).toBeCloseTo(0.25, 1)
  model.material.alphaTest = 0.9
  expect(coverOf(view.draw()) / cardPixels(32)).toBeGreaterThan(0.1)
  // A higher cutoff trims each needle's filtered edge.
  expect(coverOf(await view.settle()) / cardPixels(32)).toBeCloseTo(0.15, 1)
})

test('a texture that keeps changing is measured ever more seldom, and the page never waits for it', async () => {
  const model = leafCard({ map: needles(), alphaTest: 0.5 })
  const view = await mountBoth(model, {}, { size: [16, 16] })
  const blockingReads = vi.spyOn(view.state.gl, 'readRenderTargetPixels')
  await view.settle()
  const reads = vi.spyOn(view.state.gl, 'readRenderTargetPixelsAsync')
  // Each wait is one frame, or more if that frame starts a measurement.
  for (let frame = 0; frame < 40; frame++) {
    if (frame % 4 === 0) model.material.map.needsUpdate = true
    await view.terrain.settled()
  }
  expect(reads).toHaveBeenCalledTimes(2)
  expect(blockingReads).not.toHaveBeenCalled()
})

const blended = (map) => leafCard({ color: 'white', map, transparent: true, depthWrite: false })

test.for([1, 0.95])('blended leaves of opacity %s hide the plants behind them, from either side', async (opacity) => {
  const model = blended(textureOf((x) => Number(x < 192)))
  model.material.opacity = opacity
  const tint = { gradient: ['red', 'lime'], at: [0, 1] }
  const view = await mountBoth(model, { tint, ...standingAt([0, 2], [0, -2]) })
  const alone = []
  for (const side of [1, -1]) {
    view.look([0.013, 1, 12 * side], [0.013, 1, 0])
    const picture = await view.settle()
    // The nearer plant is the taller in the picture, so its top is seen against the sky.
    const [top, middle] = [1.9, 1].map((y) => picture.at(...view.project([0, y, 2 * side])))
    middle.forEach((value, at) => expect(Math.abs(value - top[at])).toBeLessThan(16))
    expect(isMagenta(picture.at(...view.project([0.8, 1, 2 * side])))).toBe(true)
    alone.push(top)
  }
  expect(Math.abs(alone[0][0] - alone[1][0])).toBeGreaterThan(30)
})

test('a faint blended texture does not vanish as a cut-out', async () => {
  const model = blended(textureOf((x) => (x < 128 ? 0.4 : 0)))
  model.material.color.set('lime')
  const { sward } = await (await mountBoth(model)).compare()
  expect(sward.where(isGreen).length / cardPixels(8)).toBeCloseTo(0.5, 1)
})

test("with MSAA, a cut-out's shadow has the material's own cutoff", async () => {
  const model = leafCard({ map: textureOf((x) => (x < 128 ? 0.3 : 0)), alphaTest: 0.2 })
  model.castShadow = true
  const wall = new Mesh(new PlaneGeometry(9, 9).translate(0, 0, -1), new MeshLambertMaterial({ color: 'red' }))
  const lights = (
    <>
      <directionalLight position={[-4, 0, 4]} intensity={3} castShadow />
      <primitive object={wall} receiveShadow />
    </>
  )
  const view = await mountBoth(model, { castShadow: true }, { lights, antialias: true, shadows: 'percentage' })
  // Alpha to coverage is turned on in the first draw, after its shadows.
  await view.settle()
  const { sward, three } = await view.compare()
  expect(three.at(...view.project([0.5, 1, -1]))).toEqual([0, 0, 0])
  expect(isRed(three.at(...view.project([1.3, 1, -1])))).toBe(true)
  expect(sward.difference(three, undefined, 40)).toBeLessThan(0.03)
  expect(view.consoleErrors).toEqual([])
})
