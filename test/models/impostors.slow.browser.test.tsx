import { Foliage, OverdrawView, Terrain, Wind } from 'sward'
import { Group, Mesh, MeshStandardMaterial, OrthographicCamera, PerspectiveCamera, SphereGeometry } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { OcclusionGrid, STEEPEST } from '../../src/features/foliage/far/occlusion/OcclusionGrid'
import { BLUE_FLOOR, isPlant, shareNear, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isMagenta, isRed } from '../support/Picture'
import { coverOf, greenOf } from './models'

// Yellow light leaves no blue in a tree, so that blue measures the background.
const YELLOW_LIGHTS = (
  <>
    <hemisphereLight args={['yellow', '#550', 1.5]} />
    <directionalLight color="yellow" position={[30, 50, 20]} intensity={3} />
  </>
)
const longView = (fov = 50) => new PerspectiveCamera(fov, 1, 1, 10_000)

/** A tree of 20 m and 2,000 triangles, with a green crown and a red ball on its +X side. */
function ballTree() {
  const ball = (color, radius, at) =>
    new Mesh(new SphereGeometry(radius, 32, 16).translate(...at), new MeshStandardMaterial({ color }))
  return new Group().add(ball('lime', 7, [0, 13, 0]), ball('red', 4, [9, 13, 0]), ball('lime', 2, [0, 2, 0]))
}
const isGreen = ([red, green, blue]) => green > 40 && green > 2 * red && green > 2 * blue
const isReddish = ([red, green, blue]) => red > 40 && red > 2 * green && red > 2 * blue

test.for([false, true])('a tree keeps its cover and colour from 2 to 16 heights away (MSAA: %s)', async (antialias) => {
  const view = await mountTerrain(
    <Terrain height={0} drawGround={false}>
      <Wind strength={0} />
      <Foliage type="oak" {...standingAt({ position: [0, 0], variant: 0 })} />
    </Terrain>,
    { antialias, lights: YELLOW_LIGHTS, size: [256, 256], camera: longView(), eye: [0.3, 10, 40] },
  )
  const triangles = []
  let near
  for (const distance of [40, 55, 75, 90, 105, 120, 135, 160, 220, 320]) {
    view.look([0.3, 10, distance], [0, 10, 0])
    const picture = await view.settle()
    const [cover, green] = [coverOf(picture) * distance ** 2, greenOf(picture)]
    near ??= { cover, green }
    expect.soft(Math.abs(cover / near.cover - 1), `cover at ${distance} m`).toBeLessThan(0.2)
    expect.soft(Math.abs(green / near.green - 1), `colour at ${distance} m`).toBeLessThan(0.1)
    triangles.push(view.terrain.stats().triangles)
  }
  expect(triangles[0]).toBeGreaterThan(500)
  expect(triangles.at(-1)).toBeLessThanOrEqual(128)
  expect(view.consoleErrors).toEqual([])
})

test("a user's far tree is turned, stretched, picked, felled and recoloured, and outlasts its context", async () => {
  const model = ballTree()
  const onClick = vi.fn()
  const scene = (props) => (
    <Terrain height={0} drawGround={false}>
      <Foliage name="tree" model={model} {...standingAt([0, 0])} wind={{ bend: 0 }} onClick={onClick} {...props} />
    </Terrain>
  )
  const options = { size: [128, 128], camera: longView(), eye: [0.3, 13, 180], target: [0, 13, 0], ownContext: true }
  const view = await mountTerrain(scene({}), options)
  const shows = (picture, point, matches) => shareNear(view, picture, point, matches, 1) > 0.7
  const side = await view.settle()
  expect(view.terrain.stats().triangles).toBeLessThanOrEqual(128)
  expect([shows(side, [10, 13, 0], isReddish), shows(side, [-2, 13, 0], isGreen)]).toEqual([true, true])

  await view.update(scene({ rotation: 1.1 }))
  view.look([0.3, 190, 0.1], [0, 0, 0])
  expect(shows(await view.settle(), [10 * Math.cos(1.1), 13, -10 * Math.sin(1.1)], isReddish)).toBe(true)

  await view.update(scene({ scale: { horizontal: 0.7, vertical: 2 } }))
  view.look([0.3, 13, 360], [0, 13, 0])
  const stretched = await view.settle()
  expect(view.terrain.stats().triangles).toBeLessThanOrEqual(128)
  expect([shows(stretched, [0, 30, 0], isGreen), shows(stretched, [-10, 26, 0], isPlant)]).toEqual([true, false])

  const { gl } = view.state
  const event = (name) => new Promise((resolve) => gl.domElement.addEventListener(name, () => setTimeout(resolve)))
  gl.forceContextLoss()
  await event('webglcontextlost')
  gl.forceContextRestore()
  await event('webglcontextrestored')
  expect((await view.settle()).difference(stretched)).toBe(0)

  model.children[0].material.color.set('red')
  view.draw()
  expect(shows(await view.settle(), [0, 30, 0], isReddish)).toBe(true)

  // With no fadeDistance, it is still there where it covers a few pixels.
  view.look([0.3, 13, 1200], [0, 13, 0])
  expect((await view.settle()).share(isPlant)).toBeGreaterThan(0)

  // Tiles that hold no meshes are picked from their records.
  await view.update(
    scene({ population: { technique: 'grid' }, density: 0.002, areas: [{ center: [0, 0], radius: 60 }] }),
  )
  view.look([0.3, 300, 1500], [0, 13, 0])
  await view.settle()
  const [plant] = view.terrain.plantsIn('tree', { minX: -30, minZ: -30, maxX: 30, maxZ: 30 })
  const hitIds = () => {
    const { raycaster, internal } = view.state
    const crown = view.camera.position.clone().fromArray(plant.position).setY(13)
    raycaster.set(view.camera.position, crown.sub(view.camera.position).normalize())
    return raycaster.intersectObjects(internal.interaction).map(({ plantId }) => plantId)
  }
  expect(hitIds()).toContain(plant.id)
  const { plants } = view.terrain.stats()
  view.terrain.removePlant(plant.id)
  await view.settle()
  expect(hitIds()).not.toContain(plant.id)
  expect(view.terrain.stats().plants).toBe(plants - 1)
  expect(view.consoleErrors).toEqual([])
})

test('a far wood is closed, uploads nothing for its trees as the camera moves, and is skipped behind a hill', async () => {
  const model = ballTree()
  const wood = ({ key, ...ground }, props = {}, extra = null) => (
    <Terrain key={key} {...BLUE_FLOOR} {...ground} material={ground.material}>
      <Foliage model={model} density={0.01} fadeDistance={1500} {...props} />
      {extra}
    </Terrain>
  )
  const view = await mountTerrain(wood(BLUE_FLOOR), {
    size: [128, 128],
    camera: longView(),
    eye: [0.3, 200, 0.37],
    target: [0.3, 0, -600],
  })
  const picture = await view.settle()
  expect(picture.share(isBlue, { top: 0.42, bottom: 0.6 })).toBeLessThan(0.1)
  const { plants, plantsStored, triangles } = view.terrain.stats()
  expect(plants).toBeGreaterThan(2000)
  expect(triangles / plants).toBeLessThan(15)
  view.look([0.4, 200, 0.37], [0.4, 0, -600])
  const { uploadedBytes } = await view.gl.during(() => view.draw())
  expect(uploadedBytes).toBeLessThan(plantsStored)

  await view.update(wood(BLUE_FLOOR, { emissive: 'red', shader: { color: 'color = vec3(0.0);' } }))
  expect((await view.settle()).share(isRed, { top: 0.42 })).toBeGreaterThan(0.7)
  await view.update(wood(BLUE_FLOOR, {}, <OverdrawView />))
  expect((await view.settle()).difference(picture)).toBeGreaterThan(0.4)

  const plantsBehind = async (height) => {
    await view.update(wood({ height: (_, z) => height * Math.exp(-(((z + 200) / 80) ** 2)), key: height }))
    view.look([0.3, 30, 0.37], [0.3, 30, -600])
    await view.settle()
    return view.terrain.stats().plants
  }
  expect(await plantsBehind(120)).toBeLessThan(0.7 * (await plantsBehind(0)))
  expect(view.consoleErrors).toEqual([])
})

test('what the near wood hides is left out, and the picture stays the same, down a lane too', async () => {
  const population = (x, z) => Number(Math.abs(x - 100) > 6 || z < -200)
  const view = await mountTerrain(
    <Terrain height={0} quality={2}>
      <Wind strength={0} />
      <Foliage type="spruce" density={0.02} population={population} fadeDistance={500} />
    </Terrain>,
    { size: [128, 128], camera: longView(), eye: [0.3, 1.7, 0.37], target: [0.3, 1.7, -100] },
  )
  const findHidden = vi.spyOn(OcclusionGrid.prototype, 'findHidden')
  onTestFinished(() => findHidden.mockRestore())
  const seenFrom = async (x) => {
    view.look([x, 1.7, 0.37], [x, 1.7, -100])
    return { picture: await view.settle(), triangles: view.terrain.stats().triangles }
  }
  const culled = [await seenFrom(0.3), await seenFrom(100.3)]
  findHidden.mockReturnValue(false)
  const whole = [await seenFrom(0.3), await seenFrom(100.3)]
  expect(culled[0].triangles).toBeLessThan(0.96 * whole[0].triangles)
  culled.forEach(({ picture }, index) => {
    expect(picture.difference(whole[index].picture, undefined, 16)).toBeLessThan(0.005)
    expect(picture.share(isMagenta) - whole[index].picture.share(isMagenta)).toBeLessThan(0.0005)
  })

  // Most of the saving is in pixels. If all that is above a slope counts as hidden, the shaders must clip it away.
  findHidden.mockImplementation(function () {
    Object.assign(this.hidden, { from: 0.1, to: STEEPEST })
    return true
  })
  await seenFrom(100.2)
  const { picture } = await seenFrom(100.3)
  expect(picture.share(isMagenta)).toBeGreaterThan(whole[1].picture.share(isMagenta) + 0.01)
  expect(picture.difference(whole[1].picture, { top: 0.5 }, 32)).toBeLessThan(0.01)
  expect(view.consoleErrors).toEqual([])
})

test('a far tree casts a shadow and does not darken its own sunny side, seen by an orthographic camera', async () => {
  const model = ballTree()
  const lights = (
    <directionalLight position={[0, 60, 80]} intensity={3} castShadow shadow-mapSize={[256, 256]}>
      <orthographicCamera attach="shadow-camera" args={[-50, 50, 50, -50]} />
    </directionalLight>
  )
  const scene = (castShadow) => (
    <Terrain height={0} quality={0.2} material={new MeshStandardMaterial({ color: 'blue' })}>
      <Foliage model={model} {...standingAt([0, 0])} castShadow={castShadow} />
    </Terrain>
  )
  const camera = new OrthographicCamera(-40, 40, 40, -40, 1, 500)
  const options = { lights, camera, shadows: 'percentage', size: [128, 128], eye: [0, 200, 1], target: [0, 0, 0] }
  const view = await mountTerrain(scene(true), options)
  const casting = await view.settle()
  expect(view.terrain.stats().plants).toBe(1)
  await view.update(scene(false))
  const plain = await view.settle()
  const isDark = (color) => Math.max(...color) < 20
  expect([casting, plain].map((picture) => shareNear(view, picture, [0, 0, -19], isDark))).toEqual([1, 0])
  expect(casting.brightness(isGreen) / plain.brightness(isGreen)).toBeGreaterThan(0.95)
  expect(view.consoleErrors).toEqual([])
})
