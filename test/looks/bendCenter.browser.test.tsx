import { Foliage, Terrain, Wind } from 'sward'
import { expect, test } from 'vitest'
import { BLUE_FLOOR, isPlant, post, standingAt } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'

test("a wide plant tips over its origin, or with wind.center 'ground' leans and stays level", async () => {
  const hedge = post(0.1, 0.5)
  hedge.geometry.scale(20, 1, 1)
  const scene = (center) => (
    <Terrain {...BLUE_FLOOR} size={8}>
      <Wind gusts={0} time={1} strength={1.5} direction={[1, 0]} />
      <Foliage model={hedge} {...standingAt([0, 0])} wind={{ center, bend: 1 }} />
    </Terrain>
  )
  const view = await mountTerrain(scene('origin'), { eye: [0.013, 0.4, 2.5], target: [0.013, 0.4, 0] })
  /** Pixels by which its upwind end stands above the other. */
  const tipping = (picture) =>
    picture.where(isPlant, { left: 0.62 })[0].y - picture.where(isPlant, { right: 0.38 })[0].y
  expect(tipping(await view.settle())).toBeGreaterThan(5)
  await view.update(scene('ground'))
  expect(Math.abs(tipping(await view.settle()))).toBeLessThan(2)
})
