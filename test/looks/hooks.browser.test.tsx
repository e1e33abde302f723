import { Foliage, GrassLayer, Terrain, TerrainLayer, Wind } from 'sward'
import { Color, Group, Mesh, MeshBasicMaterial, MeshNormalMaterial, PlaneGeometry, Vector3 } from 'three'
import { expect, onTestFinished, test, vi } from 'vitest'
import { post } from '../browser/keys'
import { Boundary } from '../support/Boundary'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isMagenta, isRed, not } from '../support/Picture'
import { around, fromAbove, SQUARES, standingAt, still } from './scenes'

const ONE = { population: standingAt([0, 0]), scale: 1 }
const BLADE = { height: 1, width: 0.6, droop: 0, seedHeads: 0, patchiness: 0, clumping: 0 }
const model = post(0.6, 1, 'white')
const FRONT = { size: [64, 64], eye: [0.01, 0.6, 2.4], target: [0, 0.5, 0] }
const FIELD = { size: [96, 54], eye: [0.13, 3, 0.37], target: [0.13, 0, -14] }
const SHORT = { density: 60, fadeDistance: 10 }
const DARK = <group />

const PLANTS = {
  blades: (props) => <GrassLayer {...ONE} {...BLADE} {...props} />,
  cards: SQUARES.grass,
  'baked cards': (props) => SQUARES.grass({ lighting: 'baked', ...props }),
  'unlit shapes': (props) => SQUARES.foliage({ lighting: 'unlit', ...props }),
  rocks: (props) => <Foliage type="rock" {...ONE} {...props} />,
  ferns: (props) => <Foliage type="fern" {...ONE} {...props} />,
  models: (props) => <Foliage model={model} {...ONE} {...props} />,
}

const meanOf = (pixels, axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length

function countCompiles() {
  const spy = vi.spyOn(WebGL2RenderingContext.prototype, 'compileShader')
  onTestFinished(() => spy.mockRestore())
  return () => spy.mock.calls.length
}

test.for(Object.keys(PLANTS))('hooks colour and move %s, and follow their uniforms', async (kind) => {
  const shift = { value: new Vector3() }
  const shader = () => ({
    uniforms: { shift },
    displacement: 'offset += shift;',
    color: 'color = vec3(0.0, 0.0, 1.0 - along) * (1.0 - along); emissive *= along * along;',
  })
  const scene = () => still(PLANTS[kind]({ emissive: 'red', shader: shader() }))
  const view = await mountTerrain(scene(), FRONT)
  const before = await view.settle()
  const [glowing, painted] = [before.where(isRed), before.where(isBlue)]
  expect(Math.min(glowing.length, painted.length)).toBeGreaterThan(4)
  expect(meanOf(glowing, 'y')).toBeLessThan(meanOf(painted, 'y'))

  const compiles = countCompiles()
  shift.value.x = 0.5
  const moved = meanOf(view.draw().where(isRed), 'x') - meanOf(glowing, 'x')
  expect(moved).toBeGreaterThan(12)
  expect(moved).toBeLessThan(18)
  await view.update(scene())
  await view.settle()
  expect(compiles()).toBe(0)
  expect(view.consoleErrors).toEqual([])
})

test('hooks colour and move a built-in plant', async () => {
  const shift = { value: new Vector3() }
  const shader = {
    uniforms: { shift },
    displacement: 'offset += shift;',
    color: 'color = vec3(0.0, 0.0, 1.0 - along) * (1.0 - along); emissive *= along * along;',
  }
  const view = await mountTerrain(
    still(<Foliage type="fern" {...ONE} scale={1.5} emissive="red" shader={shader} />),
    FRONT,
  )
  const before = await view.settle()
  expect(meanOf(before.where(isRed), 'y')).toBeLessThan(meanOf(before.where(isBlue), 'y'))
  shift.value.x = 0.5
  expect(meanOf(view.draw().where(isRed), 'x')).toBeGreaterThan(meanOf(before.where(isRed), 'x') + 8)
})

test.for([false, true])('`along` is 1 at the top of each variant, with alphaBlend %s', async (alphaBlend) => {
  const posts = [0.5, 1.2].map((height, at) => Object.assign(post(0.5, height), { name: `post${at}` }))
  const points = [-0.4, 0.4].map((x, variant) => ({ position: [x, 0], yaw: 0, variant }))
  const shader = { color: 'emissive = along > 0.5 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0);' }
  const props = { model: new Group().add(...posts), variants: ['post0', 'post1'], scale: 1, alphaBlend, shader }
  const scene = still(<Foliage population={{ technique: 'points', points }} {...props} />)
  const view = await mountTerrain(scene, { ...FRONT, lights: DARK })
  const picture = await view.settle()
  const at = (x, y) => picture.at(...view.project([x, y, 0.25]))
  expect([at(-0.4, 0.4), at(0.4, 0.8)].map(isGreen)).toEqual([true, true])
  expect([at(-0.4, 0.1), at(0.4, 0.4)].map(isBlue)).toEqual([true, true])
})

test.for(['cards', 'models'])('%s from outside the view are displaced into it, under an override too', async (kind) => {
  const shader = { displacement: 'offset.x -= 12.0;' }
  const view = await mountTerrain(still(PLANTS[kind]({ population: standingAt([12, 0]), shader })), FRONT)
  const middle = around(view, [0, 0.5, 0])
  expect((await view.settle()).share(not(isMagenta), middle)).toBe(1)
  view.state.scene.overrideMaterial = new MeshNormalMaterial()
  expect(view.draw().share(not(isMagenta), middle)).toBe(1)
  expect(view.consoleErrors).toEqual([])
})

test.for(['cards', 'models'])('the shadow of %s moves with them', async (kind) => {
  const shift = { value: 0 }
  const shader = { uniforms: { shift }, displacement: 'offset.x += shift;' }
  const lights = <directionalLight position={[0, 5, 5]} intensity={3} castShadow shadow-mapSize={[128, 128]} />
  const scene = still(PLANTS[kind]({ castShadow: true, shader }), { drawGround: true })
  const view = await mountTerrain(scene, { ...fromAbove(6), lights, shadows: 'percentage' })
  const isShaded = (picture, x) => picture.brightness(undefined, around(view, [x, 0, -0.7], 0.015)) < 10
  const before = await view.settle()
  shift.value = 1.5
  const after = view.draw()
  expect([before, after].map((picture) => [isShaded(picture, 0), isShaded(picture, 1.5)])).toEqual([
    [true, false],
    [false, true],
  ])
})

test('a glow covers blades and far ground alike, and stops at a road', async () => {
  const view = await mountTerrain(
    <Terrain height={0} workers={0}>
      <GrassLayer {...SHORT} emissive={new Color(0, 4, 0)} emissiveIntensity={0.125} />
      <TerrainLayer color="white" areas={[{ center: [0, -18], radius: 4 }]} />
    </Terrain>,
    { ...FIELD, lights: DARK },
  )
  const picture = await view.settle()
  // Half of full light is 188 in sRGB.
  for (const z of [-5, -7, -9, -11, -60])
    expect(Math.abs(picture.at(...view.project([2, 0, z]))[1] - 188), `at ${z}`).toBeLessThan(8)
  expect(picture.at(...view.project([0, 0, -18]))).toEqual([0, 0, 0])
})

test('two grasses keep their own code and uniforms on one ground, far from the origin', async () => {
  const X = 5000
  const grass = (name, x, glow, swizzle) => (
    <TerrainLayer areas={[{ center: [x, -30], radius: 29 }]}>
      <GrassLayer
        name={name}
        {...SHORT}
        shader={{
          uniforms: { glow },
          common: `vec3 spot() { return glow.${swizzle}; }`,
          color: `emissive = abs(root.x - ${X}.0) < 25.0 ? spot() : vec3(0.0);`,
        }}
      />
    </TerrainLayer>
  )
  const scene = (left) => (
    <Terrain height={0} workers={0}>
      {left && grass('left', X - 29, left, 'rgb')}
      {grass('right', X + 29, { value: [1, 0, 0] }, 'bgr')}
    </Terrain>
  )
  const options = { size: [96, 54], eye: [X + 0.13, 30, 30.37], target: [X, 0, -30], lights: DARK }
  const view = await mountTerrain(scene({ value: new Color('red') }), options)
  const colors = (picture) => [-15, 15, 35].map((x) => picture.at(...view.project([X + x, 0, -30])))
  const [left, right, beyond] = colors(await view.settle())
  expect([isRed(left), isBlue(right), beyond]).toEqual([true, true, [0, 0, 0]])

  const compiles = countCompiles()
  await view.update(scene({ value: new Color('lime') }))
  expect(isGreen(colors(await view.settle())[0])).toBe(true)
  expect(compiles()).toBe(0)
  expect(view.terrain.toJSON().layers.flatMap(({ plants = [] }) => plants)[0].shader.uniforms.glow.value.g).toBe(1)

  await view.update(scene(undefined))
  const [gone, kept] = colors(await view.settle())
  expect([gone, isBlue(kept)]).toEqual([[0, 0, 0], true])
  expect(view.consoleErrors).toEqual([])
})

test('the tint on a surface glows with its grass, at the time that the wind is pinned to', async () => {
  const floor = new Mesh(new PlaneGeometry(8, 8).rotateX(-Math.PI / 2), new MeshBasicMaterial({ color: 'black' }))
  const shader = { color: 'emissive = root.x > time ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);' }
  const view = await mountTerrain(
    <Terrain surface={floor} workers={0}>
      <Wind time={2} />
      <GrassLayer density={60} fadeDistance={1} shader={shader} />
    </Terrain>,
    { ...fromAbove(10), lights: DARK, background: 'black' },
  )
  const picture = await view.settle()
  expect([isBlue(picture.at(...view.project([1, 0, 0]))), isRed(picture.at(...view.project([3, 0, 0])))]).toEqual([
    true,
    true,
  ])
})

test('a hook that reads the time keeps a canvas drawing on demand, in still air', async () => {
  const scene = still(PLANTS.models({ shader: { displacement: 'offset.x += sin(time);' } }))
  const view = await mountTerrain(scene, { ...FRONT, lights: DARK, frameloop: 'demand' })
  await view.terrain.settled()
  const { render } = view.state.gl.info
  const { frame } = render
  await expect.poll(() => render.frame, { timeout: 10_000 }).toBeGreaterThan(frame + 20)
})

test.for([
  [
    { color: 'color *= 0.5;\ncolor *= ashes;\n' },
    /shader\.color of the plant "bad".*'ashes'.*line 2: color \*= ashes;$/,
  ],
  [{ displacement: 'if (along > 0.5) {', color: 'color *= 0.5;' }, /shader\.displacement of the plant "bad"/],
  [{ common: '// A note\nfloat f() { return 1; }' }, /shader\.common of the plant "bad".*line 2: float f/],
  [{ color: 'discard;' }, /shader\.color of the plant "bad".*discard/],
  [{ colour: '' }, /shader\.colour of the plant "bad" is not a known field/],
])('a faulty shader fails its own plant alone: %j', async ([shader, message]) => {
  const errors = []
  const scene = still(
    <>
      <Boundary onError={(error) => errors.push(error)}>
        <GrassLayer name="bad" {...SHORT} shader={shader} />
      </Boundary>
      {PLANTS.models({ emissive: 'lime' })}
    </>,
  )
  const view = await mountTerrain(scene, { ...FRONT, lights: DARK })
  const picture = await view.settle()
  expect(errors[0].message).toMatch(message)
  expect(view.error).toBeUndefined()
  expect(picture.share(isGreen, around(view, [0, 0.5, 0]))).toBe(1)
})
