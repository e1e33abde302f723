import { Foliage, Terrain, Wind } from 'sward'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { isMagenta, isRed, not } from '../support/Picture'
import { BLUE_FLOOR } from './keys'

// Bark in the shade of the crown can be a shade greener than grey, which is not the green of a leaf.
const isGreen = ([red, green, blue]) => green > 1.05 * red && green > 1.2 * blue

const CROWN = { bottom: 0.5 }
const FOOT = { top: 0.85, bottom: 0.92 }

test('tint colours the leaves of a tree and not its bark, and wind moves its crown and not its foot', async () => {
  const population = { technique: 'points', points: [{ position: [0, 0], variant: 0, scale: 1, yaw: 0 }] } as const
  const scene = (tint, wind) => (
    <Terrain {...BLUE_FLOOR}>
      <Wind gusts={0} time={1} direction={[1, 0]} {...wind} />
      <Foliage type="birch" population={population} tint={tint} />
    </Terrain>
  )
  const view = await mountTerrain(scene('white', { strength: 0 }), {
    eye: [0.013, 3.5, 8.5],
    target: [0.013, 3.5, 0],
    size: [96, 128],
  })
  const calm = await view.settle()
  const middleOf = (picture) => {
    const pixels = picture.where(not(isMagenta), { bottom: 0.3 })
    return pixels.reduce((sum, { x }) => sum + x, 0) / pixels.length
  }
  expect(calm.share(isGreen, CROWN)).toBeGreaterThan(0.03)
  expect(calm.where((color) => Math.min(...color) > 90, FOOT).length).toBeGreaterThan(5)

  await view.update(scene('red', { strength: 0 }))
  const tinted = await view.settle()
  expect(tinted.share(isGreen, CROWN)).toBe(0)
  expect(tinted.share(isRed, CROWN)).toBeGreaterThan(0.03)
  expect(tinted.difference(calm, FOOT)).toBe(0)

  await view.update(scene('white', { strength: 2 }))
  const windy = await view.settle()
  expect(middleOf(windy) - middleOf(calm)).toBeGreaterThan(1)
  expect(windy.difference(calm, FOOT, 20)).toBeLessThan(0.004)
})
