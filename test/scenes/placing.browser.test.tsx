import { Foliage, GrassLayer, Terrain, TerrainLayer, Wind } from 'sward'
import { DirectionalLight, Group, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { around, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isGreen, isRed } from '../support/Picture'
import { garden, GREEN_POST, LAWN, SMALL } from './garden'

const FAR = 1_000_000

test('a terrain that is moved, turned and scaled looks the same to a camera that goes with it', async () => {
  const view = await mountTerrain(garden({}, { direction: [1, 0] }), {
    ...SMALL,
    lights: <ambientLight intensity={3} />,
  })
  const home = await view.settle()
  const { tilesBuilt } = view.terrain.stats()
  const place = new Group()
  place.position.set(70, -20, 31)
  place.rotation.y = 2
  place.scale.setScalar(3)
  place.updateMatrixWorld()
  const carried = (...point) => place.localToWorld(new Vector3(...point)).toArray()
  view.look(carried(0.13, 1.7, 0.37), carried(0.13, 0, -10))
  const direction = [Math.cos(2), -Math.sin(2)]
  await view.update(garden({ position: place.position, 'rotation-y': 2, scale: 3 }, { direction }))
  expect(Math.min(home.share(isRed), home.share(isGreen))).toBeGreaterThan(0.01)
  expect((await view.settle()).difference(home, undefined, 8)).toBeLessThan(0.01)
  expect(view.terrain.stats().tilesBuilt).toBe(tilesBuilt)
})

test('at 1,000 km, plants and shadows are drawn as they are after shifting the origin there', async () => {
  const sun = new DirectionalLight('white', 3)
  sun.castShadow = true
  sun.shadow.normalBias = 0.03
  sun.shadow.camera.far = 40
  const scene = (shift) => (ref) => (
    <group position={[shift, 0, -shift]}>
      <primitive object={sun} position={[FAR + 10.017, 8, -FAR - 3.021]} />
      <primitive object={sun.target} position={[FAR + 0.017, 0, -FAR - 3.021]} />
      <Terrain height={0} viewDistance={30} ref={ref}>
        <Wind time={1} />
        <TerrainLayer color="#88f">
          <GrassLayer {...LAWN} density={15} castShadow />
          <Foliage
            name="post"
            model={GREEN_POST}
            {...standingAt([FAR + 1, -FAR - 3], [FAR - 0.5, -FAR - 3])}
            castShadow
          />
        </TerrainLayer>
      </Terrain>
    </group>
  )
  const lights = <ambientLight intensity={0.5} />
  const view = await mountTerrain(scene(0), { size: [128, 72], shadows: 'percentage', lights })
  const walk = async (origin) => {
    const pictures = []
    // Steps far smaller than a float's at that distance.
    for (const step of [0, 0.011, 0.023]) {
      view.look([origin + 0.13 + step, 1.7, 0.37 - origin], [origin + 0.13 + step, 0, -3 - origin])
      pictures.push(await view.settle())
    }
    return pictures
  }
  const far = await walk(FAR)
  const plants = view.terrain.plantsIn('grass', around(1, FAR, -FAR))
  const { tilesBuilt } = view.terrain.stats()
  view.look([0.153, 1.7, 0.37], [0.153, 0, -3])
  await view.update(scene(-FAR))
  const near = await walk(0)

  expect(Math.min(far[0].share(isRed), far[0].share(isGreen))).toBeGreaterThan(0.02)
  expect(far[1].difference(far[0], undefined, 8)).toBeGreaterThan(0.01)
  far.forEach((picture, step) => expect(picture.difference(near[step], undefined, 8)).toBeLessThan(0.003))
  expect(view.terrain.plantsIn('grass', around(1)).map(({ id }) => id)).toEqual(plants.map(({ id }) => id))
  expect(view.terrain.stats().tilesBuilt).toBe(tilesBuilt)
})

test('the wind is as smooth after a day, and after a year, as at the start', async () => {
  const view = await mountTerrain(garden({}, { time: undefined, strength: 1, gusts: 0 }), {
    eye: [0.13, 0.3, 0.37],
    target: [0.13, 0.5, -1],
  })
  await view.settle()
  const motionAfter = (seconds) => {
    let last = view.draw(seconds)
    return Array.from({ length: 6 }, () => last.difference((last = view.draw(1 / 240))))
  }
  const start = motionAfter(0)
  expect(Math.min(...start)).toBeGreaterThan(0)
  for (const later of [motionAfter(86_400), motionAfter(365 * 86_400)]) {
    expect(Math.min(...later)).toBeGreaterThan(Math.min(...start) / 3)
    expect(Math.max(...later)).toBeLessThan(Math.max(...start) * 3)
  }
})
