import { advance } from '@react-three/fiber'
import { Foliage, GrassLayer, Terrain, Wind } from 'sward/webgpu'
import { DataUtils, MeshBasicMaterial, RenderTarget, HalfFloatType } from 'three'
import { mrt, output, velocity } from 'three/tsl'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { isMagenta, isRed } from '../support/Picture'

const [WIDTH, HEIGHT] = [128, 72]
const PLANTS = {
  blades: <GrassLayer density={40} height={1.2} fadeDistance={12} />,
  'a patched material': <Foliage type="fern" density={1} population={{ technique: 'grid' }} fadeDistance={12} />,
}
const scene = (plant, time) => (
  <Terrain height={0}>
    <Wind strength={2} time={time} />
    {plant}
  </Terrain>
)

/** Draws a frame as a pass for temporal antialiasing does, and returns the share of the pixels that have moved by over 0.1 px. */
async function shareMoving(view, target, outputs) {
  const { gl } = view.state
  gl.updateFrame()
  gl.setRenderTarget(target)
  gl.setMRT(outputs)
  advance(0, false, view.state)
  gl.setMRT(null)
  gl.setRenderTarget(null)
  const halves = await gl.readRenderTargetPixelsAsync(target, 0, 0, WIDTH, HEIGHT, 1)
  let count = 0
  for (let at = 0; at < halves.length; at += 4) count += Math.abs(DataUtils.fromHalfFloat(halves[at])) * WIDTH > 0.2
  return count / (WIDTH * HEIGHT)
}

test('plants write the motion of the wind, and none when only the anchor moves', async () => {
  const view = await mountTerrain(scene(null, 0), { renderer: 'webgpu', size: [WIDTH, HEIGHT] })
  const target = new RenderTarget(WIDTH, HEIGHT, { count: 2, type: HalfFloatType })
  target.textures.forEach((texture, index) => (texture.name = ['output', 'velocity'][index]))
  const outputs = mrt({ output, velocity })
  const moving = () => shareMoving(view, target, outputs)
  // The anchor changes at x = 32.
  const lookFrom = (x) => view.look([x, 1.7, 0.37], [x, 0, -6])
  for (const [name, plant] of Object.entries(PLANTS)) {
    lookFrom(31.9999)
    await view.update(scene(plant, 0))
    await moving()
    await view.terrain.settled()
    await moving()
    expect(await moving(), `${name} at rest`).toBe(0)
    lookFrom(32.0001)
    expect(await moving(), `${name} as the anchor moves`).toBe(0)
    await view.update(scene(plant, 0.2))
    expect(await moving(), `${name} in the wind`).toBeGreaterThan(0.02)
  }
  expect(view.consoleErrors).toEqual([])
})

test('plants keep their shapes under an override material, from its first frame to its last', async () => {
  const view = await mountTerrain(scene(PLANTS.blades, 0), { renderer: 'webgpu', eye: [0.13, 0.6, 0.37] })
  const plain = await view.settle()
  view.state.scene.overrideMaterial = new MeshBasicMaterial({ color: 'red' })
  const overridden = view.draw()
  view.state.scene.overrideMaterial = null
  expect(plain.share(isMagenta, { bottom: 0.4 })).toBeLessThan(0.9)
  expect(overridden.share(isRed)).toBeCloseTo(1 - plain.share(isMagenta), 2)
  expect(view.draw().difference(plain)).toBe(0)
  await view.finish()
  expect(view.consoleErrors).toEqual([])
})
