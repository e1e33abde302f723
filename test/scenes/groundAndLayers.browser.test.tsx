import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { PerspectiveCamera, Raycaster, Vector3 } from 'three'
import { expect, test, vi } from 'vitest'
import { BLUE_FLOOR, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isMagenta, isRed } from '../support/Picture'
import { garden, GREEN_POST, SMALL } from './garden'

const HILLS = { material: BLUE_FLOOR.material, tintSurface: false, viewDistance: 120 }

test('the picture does not depend on the scale of the terrain', async () => {
  const scene = (scale) => (
    <Terrain {...BLUE_FLOOR} viewDistance={40} scale={scale}>
      <Wind time={1} />
      <GrassLayer density={40} fadeDistance={12} />
      <Foliage type="fern" tint="#bfb" {...standingAt([0.5, -2], [-2, -9])} />
    </Terrain>
  )
  const view = await mountTerrain(scene(1), { ...SMALL, camera: new PerspectiveCamera(50, 96 / 54, 0.1, 300) })
  const natural = await view.settle()
  expect(natural.share(isGreen)).toBeGreaterThan(0.01)
  for (const scale of [0.05, 20]) {
    await view.update(scene(scale))
    Object.assign(view.camera, { near: 0.1 * scale, far: 300 * scale }).updateProjectionMatrix()
    view.look([0.13 * scale, 1.7 * scale, 0.37 * scale], [0.13 * scale, 0, -10 * scale])
    expect((await view.settle()).difference(natural, undefined, 6)).toBeLessThan(0.005)
  }
})

test('a ray hits the ground once, on its surface, and a click fires once', async () => {
  const onClick = vi.fn()
  const view = await mountTerrain(<Terrain {...HILLS} onClick={onClick} />, { ...SMALL, eye: [0.13, 6, 0.37] })
  await view.settle()
  const raycaster = new Raycaster()
  for (let step = 0; step < 200; step++) {
    // Each passes under a border between tiles, where a skirt hangs, or lies exactly along one.
    const [x, z] = [(step % 20) - 10, -0.02 * step]
    const target = new Vector3(x, view.terrain.heightAt(x, z), z)
    raycaster.set(target.clone().add(new Vector3(0, 3, -6)), new Vector3(0, -3, 6).normalize())
    const hits = raycaster.intersectObject(view.state.scene)
    expect(hits).toHaveLength(1)
    expect(hits[0].point.distanceTo(target)).toBeLessThan(0.1)
  }

  view.look([0.13, 3, -4], [0.13, view.terrain.heightAt(0.13, -0.3), -0.3])
  const { left, top } = view.state.gl.domElement.getBoundingClientRect()
  for (const type of ['pointerdown', 'pointerup', 'click'])
    view.state.gl.domElement.dispatchEvent(
      new PointerEvent(type, { bubbles: true, clientX: left + 48, clientY: top + 27 }),
    )
  expect(onClick).toHaveBeenCalledOnce()
})

test('a camera at or under the ground sees no skirts', async () => {
  const view = await mountTerrain(<Terrain {...HILLS} height={(x, z) => -0.002 * (x * x + z * z)} />, SMALL)
  // On a dome, all of the ground that such a camera can face is seen from behind.
  for (const y of [0, -0.2, -5]) {
    view.look([0.13, y - 0.01, 0.37], [9, y - 2, -10])
    expect((await view.settle()).share(isMagenta)).toBe(1)
  }
  view.look([0.13, 2, 0.37], [9, 0, -10])
  expect((await view.settle()).share(isBlue, { top: 0.7 })).toBe(1)
})

test('layers-mask puts the ground, the plants and their picking on a render layer', async () => {
  const view = await mountTerrain(garden(), SMALL)
  const plain = await view.settle()
  expect(Math.min(plain.share(isRed), plain.share(isGreen), plain.share(isBlue))).toBeGreaterThan(0.01)
  await view.update(garden({ 'layers-mask': 1 << 3 }))
  expect((await view.settle()).share(isMagenta)).toBe(1)
  view.camera.layers.enable(3)
  expect((await view.settle()).difference(plain)).toBe(0)

  await view.update(
    <Terrain {...BLUE_FLOOR} viewDistance={40} layers-mask={1 << 3}>
      <Foliage name="post" model={GREEN_POST} {...standingAt([1, -5])} onClick={() => {}} />
    </Terrain>,
  )
  await view.settle()
  const raycaster = new Raycaster(new Vector3(1, 1.5, 0), new Vector3(0, -0.1, -1).normalize())
  expect(raycaster.intersectObject(view.state.scene)).toEqual([])
  raycaster.layers.set(3)
  expect(raycaster.intersectObject(view.state.scene).map((hit) => 'plant' in hit)).toEqual([true, false])
})
