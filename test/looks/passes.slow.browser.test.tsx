import { Foliage, GrassLayer } from 'sward'
import { describe, expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { brightnessOf, isBlue, isGreen, isMagenta, isRed, not } from '../support/Picture'
import { FROM_THE_FRONT, imageUrl, PANEL, QUAD, SQUARES, standingAt, still } from './scenes'

const lights = (
  <>
    <ambientLight intensity={0.2} />
    <directionalLight name="sun" position={[0, 20, 50]} intensity={1} />
    <pointLight name="lamp" position={[0, 1.5, 1]} intensity={0} />
  </>
)
const centre = (picture) => picture.at(picture.width / 2, picture.height / 2)
const keyed = (plants) => plants.map((plant, key) => <group key={key}>{plant}</group>)

describe.for(Object.keys(SQUARES))('%s', (kind) => {
  const square = SQUARES[kind]

  test.for([
    { lighting: 'dynamic', doubleSided: false },
    { lighting: 'dynamic', doubleSided: true },
    { lighting: 'baked', doubleSided: false },
    { lighting: 'unlit', doubleSided: true },
    { lighting: 'baked', doubleSided: true, alphaBlend: true },
  ])('has the light, the sides and the shader of its pass: %j', async (pass) => {
    const view = await mountTerrain(still(square({ tint: '#00a000', ...pass })), { ...FROM_THE_FRONT, lights })
    const plain = await view.settle()
    expect(plain.share(isGreen)).toBeGreaterThan(0.5)
    const brightens = (name) => {
      const light = view.state.scene.getObjectByName(name)
      light.intensity += 3
      const gain = view.draw().brightness(isGreen) / plain.brightness(isGreen)
      light.intensity -= 3
      return gain > 1.1
    }
    expect(brightens('sun')).toBe(pass.lighting !== 'unlit')
    expect(brightens('lamp')).toBe(pass.lighting === 'dynamic')
    const uniforms = view.state.gl.info.programs.flatMap((program) => Object.keys(program.getUniforms().map))
    expect(uniforms.includes('directionalLights')).toBe(pass.lighting === 'dynamic')
    view.look([0, 0.5, -1.3], [0, 0.5, 0])
    expect(isGreen(centre(await view.settle()))).toBe(pass.doubleSided)
    expect(view.consoleErrors).toEqual([])
  })

  test('baked light depends on the way that it faces, unless it is best-sided', async () => {
    const view = await mountTerrain(still(null), { ...FROM_THE_FRONT, lights })
    const light = async (yaw, bestSided) => {
      const population = standingAt([0, 0, yaw])
      await view.update(
        still(square({ lighting: 'baked', bestSided, population, tint: { gradient: ['white'], at: 0.5 } })),
      )
      return brightnessOf(centre(await view.settle()))
    }
    expect(await light(0, true)).toBe(await light(0, false))
    expect(await light(Math.PI, true)).toBeGreaterThan(1.3 * (await light(Math.PI, false)))
  })

  test('layers with one texture and one pass share a draw', async () => {
    const layer = (index, props) =>
      square({
        name: `plant ${index}`,
        tint: ['red', 'lime', 'blue'][index],
        population: standingAt([1.2 * index - 1.2, -3]),
        ...(kind === 'foliage' && { shape: { ...QUAD, indices: QUAD.indices.slice(0, index ? 6 : 3) } }),
        ...props,
      })
    const view = await mountTerrain(still(null), FROM_THE_FRONT)
    const draws = async (last) => {
      await view.update(still(keyed([layer(0), layer(1), layer(2, last)])))
      const picture = await view.settle()
      for (const is of [isRed, isGreen, isBlue]) expect(picture.share(is)).toBeGreaterThan(0.015)
      return (await view.gl.during(view.draw)).draws
    }
    expect(await draws({})).toBe(1)
    expect(await draws({ lighting: 'unlit' })).toBe(2)
    expect(await draws({ map: imageUrl((x) => [255, 255, 255, x < 0.9 ? 255 : 0]) })).toBe(2)
  })

  const blended = (name, props) => square({ name, alphaBlend: true, lighting: 'unlit', ...props })

  test.for([0.4, 20])('the nearer of two blended plants %d m apart is on top, from either side', async (gap) => {
    const pair = [
      blended('a', { tint: 'red', population: standingAt([0, 0.2]) }),
      blended('b', { tint: 'blue', population: standingAt([0, 0.2 + gap]) }),
    ]
    const view = await mountTerrain(still(keyed(pair)), { size: [128, 128] })
    for (const [z, is] of [
      [-2, isRed],
      [gap + 2, isBlue],
    ]) {
      view.look([0, 0.5, z], [0, 0.5, 0.2 + gap / 2])
      expect(is(centre(await view.settle()))).toBe(true)
      expect(view.terrain.stats().plants).toBe(2)
    }
  })

  test('blended plants are sorted again after a step, and not after a tiny move', async () => {
    const field = blended('a', { population: undefined, density: 1, fadeDistance: 20 })
    const view = await mountTerrain(still(field, { size: 16 }))
    await view.settle()
    const uploadedAt = async (x) => {
      view.look([x, 1.7, 0.37], [x, 0, -10])
      return (await view.gl.during(view.draw)).uploadedBytes
    }
    expect(await uploadedAt(0.2)).toBe(0)
    expect(await uploadedAt(0.4)).toBe(0)
    expect(await uploadedAt(1)).toBeGreaterThan(0)
  })

  test.for([10, 30, 50])('a blended plant fades evenly over the last 10 m of %d', async (fadeDistance) => {
    const plant = blended('a', { tint: 'lime', fadeDistance, ...(kind === 'grass' ? { height: 4 } : { scale: 4 }) })
    const view = await mountTerrain(still(plant, { size: 128 }), { size: [128, 128] })
    for (const left of [9, 7.5, 5, 2.5, -1]) {
      view.look([0, 0.2, fadeDistance - left], [0, 0.5, 0])
      const picture = await view.settle()
      const [red] = picture.at(...view.project([0, left === 9 && fadeDistance === 10 ? 0.5 : 1, 0]))
      expect(1 - red / 255).toBeCloseTo(Math.max(left / 10, 0), 1)
    }
  })
})

test('blended blades cover the cards that they hand over to', async () => {
  const grass = <GrassLayer alphaBlend cardsFrom={4} map={PANEL} color="white" density={40} lighting="unlit" />
  const view = await mountTerrain(still(grass, { size: 24 }))
  await view.settle()
  const order = []
  view.state.scene.traverse((mesh) => mesh.isMesh && (mesh.onAfterRender = () => order.push(mesh.material.name)))
  view.draw()
  expect(order).toEqual(['Sward cards', 'Sward blades'])
})

test('a shape whose faces lie back to back is lit', async () => {
  const shape = { positions: QUAD.positions, indices: [0, 1, 2, 2, 1, 0] }
  const view = await mountTerrain(still(<Foliage shape={shape} population={standingAt([0, 0])} />), FROM_THE_FRONT)
  expect((await view.settle()).brightness(not(isMagenta))).toBeGreaterThan(120)
})
