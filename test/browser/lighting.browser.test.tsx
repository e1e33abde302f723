import { Environment } from '@react-three/drei'
import { Foliage, GrassLayer, Terrain, TerrainLayer, Wind } from 'sward'
import { BackSide, MeshLambertMaterial } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isBlue, isGreen, isMagenta, isRed, not } from '../support/Picture'
import { fromAbove, RED_GRASS, shareNear, standingAt } from './keys'

/** From +X, 27° above the horizon: shadows are twice as long as what casts them. */
const LOW_SUN = (
  <>
    <ambientLight intensity={0.25} />
    <directionalLight position={[20, 10, 0]} intensity={4} castShadow shadow-bias={-0.002}>
      <orthographicCamera attach="shadow-camera" args={[-10, 10, 10, -10, 1, 50]} />
    </directionalLight>
  </>
)
const sunlit = (height) => ({ ...fromAbove(height), shadows: 'percentage', lights: LOW_SUN })
const blue = new MeshLambertMaterial({ color: 'blue' })
const isShadow = (color) => isBlue(color) && color[2] < 130

test('the ground casts shadows on itself, unless castShadow is off', async () => {
  const ridge = (x) => Math.max(0, 3 - 1.5 * Math.abs(x - 3))
  const scene = (castShadow) => (
    <Terrain height={ridge} castShadow={castShadow}>
      <TerrainLayer color="#888" />
    </Terrain>
  )
  const view = await mountTerrain(scene(true), sunlit(18))
  const brightnessAt = (picture, x) => brightnessOf(picture.at(...view.project([x, 0, 0])))
  const shaded = await view.settle()
  await view.update(scene(false))
  const unshaded = await view.settle()
  expect(brightnessAt(shaded, -1.5)).toBeLessThan(0.7 * brightnessAt(unshaded, -1.5))
  expect(brightnessAt(shaded, -6)).toBe(brightnessAt(unshaded, -6))
})

test('grass receives shadows, unless receiveShadow is off', async () => {
  const scene = (receiveShadow) => (
    <Terrain height={0} drawGround={false}>
      <GrassLayer {...RED_GRASS} density={150} receiveShadow={receiveShadow} />
      <mesh position={[6, 3, -4]} castShadow>
        <boxGeometry args={[0.2, 6, 8]} />
      </mesh>
    </Terrain>
  )
  const view = await mountTerrain(scene(true), sunlit(6))
  const contrast = (picture) => picture.brightness(isRed, { bottom: 0.4 }) / picture.brightness(isRed, { top: 0.6 })
  expect(contrast(await view.settle())).toBeLessThan(0.65)
  await view.update(scene(false))
  expect(contrast(await view.settle())).toBeGreaterThan(0.8)
})

test("a fern's shadow has its cut-outs, and sways with it", async () => {
  const scene = (time, castShadow = true) => (
    <Terrain height={0} material={blue}>
      <Wind strength={1.5} direction={[0, 1]} time={time} />
      <Foliage type="fern" {...standingAt([2.5, 0])} scale={3} castShadow={castShadow} />
    </Terrain>
  )
  const view = await mountTerrain(scene(0), sunlit(7))
  const awayFromFern = { right: 0.45 }
  const first = await view.settle()
  expect(first.share(isShadow, awayFromFern)).toBeGreaterThan(0.01)
  const rows = first.where(isShadow, awayFromFern).map(({ y }) => y / 128)
  const columns = first.where(isShadow, awayFromFern).map(({ x }) => x / 128)
  const box = { ...awayFromFern, left: Math.min(...columns), top: Math.min(...rows), bottom: Math.max(...rows) }
  expect(first.share(isShadow, box)).toBeLessThan(0.7)

  await view.update(scene(1.3))
  expect(view.draw().difference(first, awayFromFern, 30)).toBeGreaterThan(0.005)
  await view.update(scene(0, false))
  expect((await view.settle()).share(isShadow, awayFromFern)).toBe(0)
})

test('fog covers the ground, the grass and the plants alike', async () => {
  const lights = (
    <>
      <ambientLight intensity={3} />
      <fog attach="fog" args={['magenta', 5, 7]} />
    </>
  )
  const view = await mountTerrain(
    <Terrain height={0}>
      <GrassLayer {...RED_GRASS} />
      <Foliage type="fern" {...standingAt([0, -12])} scale={4} />
    </Terrain>,
    { lights },
  )
  const picture = await view.settle()
  expect(picture.share(isMagenta, { bottom: view.project([0, 0.9, -7])[1] / 90 })).toBe(1)
  expect(picture.share(isRed, { top: 0.85 })).toBeGreaterThan(0.3)
})

test('an Environment alone lights the grass, in its own colour', async () => {
  const lit = (color) => (ref) => (
    <>
      <Environment resolution={16} key={color}>
        <mesh>
          <sphereGeometry args={[10]} />
          <meshBasicMaterial color={color} side={BackSide} />
        </mesh>
      </Environment>
      <Terrain height={0} drawGround={false} ref={ref}>
        <GrassLayer {...RED_GRASS} color="white" tipColor="white" />
      </Terrain>
    </>
  )
  const view = await mountTerrain(lit('lime'), { ...fromAbove(3), lights: null })
  const green = await view.settle()
  expect(green.brightness(not(isMagenta))).toBeGreaterThan(25)
  expect(shareNear(view, green, [0, 0, 0], isGreen, 60)).toBeGreaterThan(0.05)
  await view.update(lit('red'))
  await view.settle()
  expect(view.draw().share(isRed)).toBeGreaterThan(0.05)
  expect(view.consoleErrors).toEqual([])
})
