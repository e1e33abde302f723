import { Terrain, TerrainLayer, Water, Wind } from 'sward'
import { createLandscape } from 'sward/core'
import { BoxGeometry, Mesh, MeshBasicMaterial } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isBlue, isGreen, isMagenta, isRed } from '../support/Picture'

const LAKE = { areas: [{ center: [0, 0], radius: 12 }], level: -0.3, depth: 3, color: '#00f', foam: 0 }
const RIVER = {
  path: [
    [30, 0],
    [0, 0],
  ],
  width: 5,
  depth: 3,
  color: '#00f',
  foam: 0,
}
const scene = (water, more = {}, children = null) => (
  <Terrain height={0} size={64} workers={0} water={water} {...more}>
    <Wind strength={0} />
    <TerrainLayer color="red" />
    {children}
  </Terrain>
)

test('water has its colour by depth, mirrors the sky and the land, flows, and reaches the horizon', async () => {
  const view = await mountTerrain(scene([LAKE, RIVER]), { eye: [5.1, 45, 0.4], target: [5.1, 0, 0], size: [128, 96] })
  const above = await view.settle()
  const at = (picture, x, z, y = -0.3) => picture.at(...view.project([x, y, z]))
  const server = createLandscape(view.terrain.toJSON())
  for (const x of [0, 11, 20, 40]) expect.soft(view.terrain.waterAt(x, 0.5)).toEqual(server.waterAt(x, 0.5))
  expect.soft([0, 11, 20].map((x) => isBlue(at(above, x, 0)))).toEqual([true, true, true])
  expect.soft(isRed(at(above, 0, 16))).toBe(true)
  // The bed shows through the shallows, and the ground beside the water is wet.
  expect.soft(at(above, 0, 10)[0]).toBeGreaterThan(at(above, 0, 0)[0] + 20)
  expect.soft(at(above, 0, 10)[0]).toBeLessThan(at(above, 0, 16)[0] - 20)

  // In still air only the river moves.
  const later = view.draw(0.25)
  expect.soft(later.difference(above, { left: 0.7, top: 0.47, bottom: 0.53, right: 0.9 })).toBeGreaterThan(0.1)
  expect.soft(later.difference(above, { right: 0.4 })).toBe(0)

  const { calls } = view.state.gl.info.render
  const water = view.state.scene.getObjectByName('Sward water')
  water.material.visible = false
  view.draw()
  expect.soft(view.state.gl.info.render.calls).toBe(calls - 1)
  water.material.visible = true

  // At a low angle the magenta sky shows in it, except where a green hill stands in the way.
  const hill = (x, z) => (z < -14 && x < 0 ? 12 : 0)
  const green = <TerrainLayer color="lime" />
  await view.update(scene([{ ...LAKE, color: 'black' }], { height: hill }, green))
  view.look([0.1, 0.6, 9], [0.1, 0, -10])
  const low = await view.settle()
  expect.soft(isGreen(at(low, -2, 0))).toBe(true)
  const [red, , blue] = at(low, 2, 0)
  expect.soft(Math.min(red, blue)).toBeGreaterThan(120)

  // Only a mirror shows the scene's own objects.
  const box = (
    <primitive
      object={new Mesh(new BoxGeometry(9, 9, 1).translate(6, 4, -13), new MeshBasicMaterial({ color: 'red' }))}
    />
  )
  await view.update(scene([{ ...LAKE, color: 'black' }], {}, box))
  expect.soft(isRed(at(await view.settle(), 2, 0))).toBe(false)
  await view.update(scene([{ ...LAKE, color: 'black', mirror: true }], {}, box))
  expect.soft(isRed(at(await view.settle(), 2, 0))).toBe(true)

  // The far plane is 300 m off, and the sea goes on beyond it.
  await view.update(scene(undefined, {}, <Water level={1} color="#00f" />))
  view.look([0.1, 60, 0.3], [0.1, 60, -100])
  const sea = await view.settle()
  expect.soft(sea.share(isMagenta, { bottom: 0.48 })).toBe(1)
  expect.soft(sea.share(isMagenta, { top: 0.53 })).toBe(0)
  expect.soft(view.consoleErrors).toEqual([])
})

test('waterAt is in world space, and a surface takes a pond but no river', async () => {
  const floor = new Mesh(new BoxGeometry(30, 1, 30).translate(0, -2.5, 0), new MeshBasicMaterial({ color: 'red' }))
  const site = (water) => (
    <Terrain surface={floor} workers={0}>
      <primitive object={floor} />
      <Water {...water} color="#00f" clarity={1} />
    </Terrain>
  )
  const view = await mountTerrain(site({ areas: [{ center: [0, 0], radius: 5 }], level: 0 }), {
    eye: [0.1, 20, 0.4],
    target: [0.1, 0, 0],
  })
  const picture = await view.settle()
  expect.soft(view.terrain.waterAt(1, 1)).toEqual({ level: 0, depth: 2, flow: [0, 0] })
  expect
    .soft([isBlue(picture.at(...view.project([0, 0, 0]))), brightnessOf(picture.at(...view.project([8, 0, 0])))])
    .toEqual([true, 85])

  await view.update(scene([RIVER], { position: [0, 10, 0], rotation: [0, Math.PI / 2, 0], scale: 2 }))
  await view.terrain.settled()
  const own = createLandscape({ height: 0, size: 64, water: [RIVER] }).waterAt(20, 0)
  const { level, depth, flow } = view.terrain.waterAt(0, -40)
  expect
    .soft([level, depth, ...flow])
    .toEqual([10 + 2 * own.level, 2 * own.depth, 0, -2 * own.flow[0]].map((value) => expect.closeTo(value, 6)))

  await view.update(site({ path: RIVER.path }))
  expect.soft((await view.failure()).message).toMatch(/river "river" cannot carve a surface/)
})
