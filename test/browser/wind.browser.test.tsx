import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { BufferAttribute } from 'three'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { BLUE_FLOOR, isPlant, post, RED_GRASS, standingAt } from './keys'

const SIDE_ON = { eye: [0.013, 0.5, 2], target: [0.013, 0.5, 0], size: [200, 120] }

/** The mean x of a plant's pixels in its lowest and highest rows. */
function rootAndTip(picture) {
  const pixels = picture.where(isPlant)
  const middle = (row) => {
    const xs = pixels.filter(({ y }) => Math.abs(y - row) <= 1).map(({ x }) => x)
    return xs.reduce((sum, x) => sum + x) / xs.length
  }
  return { root: middle(pixels.at(-1).y), tip: middle(pixels[0].y) }
}

test.for([
  ['a blade', <GrassLayer {...RED_GRASS} {...standingAt([0, 0])} height={1} width={0.15} droop={0} clumping={0} />],
  ['a model', <Foliage model={post(0.1)} {...standingAt([0, 0])} />],
])('%s leans downwind from a root that stays still', async ([, plant]) => {
  const scene = (wind) => (
    <Terrain {...BLUE_FLOOR}>
      <Wind gusts={0} time={1} {...wind} />
      {plant}
    </Terrain>
  )
  const view = await mountTerrain(scene({ strength: 0 }), SIDE_ON)
  const calm = rootAndTip(await view.settle())
  for (const sign of [1, -1]) {
    await view.update(scene({ strength: 1.2, direction: [sign, 0] }))
    const { root, tip } = rootAndTip(view.draw())
    expect(Math.abs(root - calm.root)).toBeLessThan(1.5)
    expect(sign * (tip - calm.tip)).toBeGreaterThan(3)
  }
})

test('a gentle wind blows by default; time pins it, and strength 0 stills it', async () => {
  const scene = (wind?) => (
    <Terrain {...BLUE_FLOOR}>
      {wind && <Wind {...wind} />}
      <GrassLayer {...RED_GRASS} />
      <Foliage type="fern" {...standingAt([0, -3])} />
    </Terrain>
  )
  const view = await mountTerrain(scene())
  await view.settle()
  const motion = () => view.draw(0.2).difference(view.draw(0.2))
  expect(motion()).toBeGreaterThan(0.02)

  await view.update(scene({ time: 4 }))
  const pinned = view.draw()
  expect(motion()).toBe(0)
  await view.update(scene({ time: 5 }))
  expect(view.draw().difference(pinned)).toBeGreaterThan(0.02)
  await view.update(scene({ time: 4 }))
  expect(view.draw(3).difference(pinned)).toBe(0)

  await view.update(scene({ strength: 0 }))
  expect(motion()).toBe(0)
})

test("with wind.by 'color', only the vertices with red in them move", async () => {
  const scene = (red, strength) => {
    const model = post(0.1)
    const { position } = model.geometry.attributes
    model.geometry.setAttribute('color', new BufferAttribute(new Float32Array(position.count * 3).fill(red), 3))
    return (
      <Terrain {...BLUE_FLOOR}>
        <Wind gusts={0} time={1} strength={strength} direction={[1, 0]} />
        <Foliage model={model} {...standingAt([0, 0])} wind={{ by: 'color' }} />
      </Terrain>
    )
  }
  const view = await mountTerrain(scene(0, 0), SIDE_ON)
  const calm = rootAndTip(await view.settle())
  await view.update(scene(0, 1.2))
  expect(rootAndTip(await view.settle())).toEqual(calm)
  await view.update(scene(1, 1.2))
  expect(rootAndTip(await view.settle()).tip).toBeGreaterThan(calm.tip + 3)
})
