import { GrassLayer, Terrain, Wind } from 'sward'
import { MeshBasicMaterial, PerspectiveCamera, Plane, Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Horizon } from '../../src/features/ground/Horizon'
import { BLUE_FLOOR, drawnHeight, isPlant, meshesWith, RED_GRASS, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { pictureOf } from './garden'

const { material } = BLUE_FLOOR

test('grass stands on the coarse ground that is drawn, and goes back to the true one as that is refined', async () => {
  // Three vertices wide, so that coarse tiles miss it.
  const pillar = (x, z) => (Math.abs(x - 3) < 1.5 && Math.abs(z + 603) < 1.5 ? 12 : 0)
  const view = await mountTerrain(
    <Terrain height={pillar} material={material} tintSurface={false} viewDistance={700}>
      <Wind strength={0} />
      <GrassLayer {...RED_GRASS} {...standingAt([3, -603])} height={4} width={2} fadeDistance={2000} />
    </Terrain>,
    { camera: new PerspectiveCamera(50, 1, 0.5, 3000), size: [128, 128] },
  )
  // A second camera looks closely, and changes no detail.
  const witness = new PerspectiveCamera(50, 1, 0.5, 100)
  witness.position.set(3.13, 12.3, -571.37)
  witness.updateMatrixWorld()
  const rowOf = (height) => 64 * (1 - new Vector3(3, height, -603).project(witness).y)

  for (const [z, ground] of [
    [0.7, 0],
    [-590.3, 12],
  ]) {
    view.look([0.3, 30, z], [3, 0, -603])
    await view.settle()
    expect(drawnHeight(meshesWith(view, material), 3, -603)).toBeCloseTo(ground, 3)
    view.state.gl.render(view.state.scene, witness)
    const foot = pictureOf(view).where(isPlant).at(-1).y + 1
    expect(Math.abs(foot - rowOf(ground))).toBeLessThan(2)
  }
})

test('ground behind hills is not drawn, and no camera can tell', async () => {
  const view = await mountTerrain(
    <Terrain hills={{ height: 60, scale: 150 }} position={[7, -3, 2]} rotation-y={0.7} viewDistance={900} />,
    { size: [128, 64], camera: new PerspectiveCamera(50, 2, 0.1, 2000) },
  )
  view.look([0.13, view.terrain.heightAt(0.13, 0.37) + 2, 0.37], [0.13, 0, -100])
  await view.settle()
  const { gl, scene } = view.state

  function shoot({ turn, height, near = 0.1, clippedWithin = 0, override = null }) {
    const camera = new PerspectiveCamera(40, 2, near, 2000)
    const [x, z] = [9 * turn * Math.sin(turn) + 0.13, 9 * turn * Math.cos(turn) + 0.37]
    camera.position.set(x, view.terrain.heightAt(x, z) + height, z)
    camera.rotation.y = 2.4 * turn
    const ahead = camera.getWorldDirection(new Vector3())
    gl.clippingPlanes = clippedWithin ? [new Plane(ahead, -ahead.dot(camera.position) - clippedWithin)] : []
    scene.overrideMaterial = override
    gl.render(scene, camera)
    return { picture: pictureOf(view), draws: gl.info.render.calls }
  }
  const outdoors = [1, 2, 4, 8, 1.5, 30, 3, 15, 1, 2].map((height, turn) => ({ turn, height }))
  // These see through the nearest hills.
  const cutaways = [{ height: -25 }, { near: 200 }, { clippedWithin: 200 }].map((cut) => ({ ...outdoors[0], ...cut }))
  const override = new MeshBasicMaterial({ transparent: true, opacity: 0.2, depthWrite: false })
  const shots = [...outdoors, ...cutaways, ...outdoors.map((shot) => ({ ...shot, override }))]
  const culled = shots.map(shoot)
  const hides = vi.spyOn(Horizon.prototype, 'hides').mockReturnValue(false)
  onTestFinished(() => hides.mockRestore())
  const whole = shots.map(shoot)

  expect(culled.map(({ picture }, index) => picture.difference(whole[index].picture))).toEqual(shots.map(() => 0))
  const drawsOf = (taken) => taken.slice(0, outdoors.length).reduce((sum, { draws }) => sum + draws, 0)
  expect(drawsOf(culled)).toBeLessThan(0.95 * drawsOf(whole))
})
