import { expect, test } from 'vitest'
import { buildCanopy, CANOPY_TEXELS } from '../../src/streaming/canopy/buildCanopy'
import { box, worldOf } from '../core/support'

const IMAGE = CANOPY_TEXELS ** 2 * 4
const CROWN = { name: 'p', variants: [{ height: 20, radii: [0, 3, 3, 3], opacity: 0.6 }], widest: 3, castsShadow: true }

function build(plant, region, crown = CROWN) {
  const world = worldOf({ height: 0, layers: [{ plants: [{ name: 'p', scale: 1, ...plant }] }] })
  const steps = buildCanopy(world, { kind: 'canopy', region, crowns: [crown], height: 20 })
  let step = steps.next()
  while (!step.done) step = steps.next()
  const channel = (index) =>
    step.value.images.slice((index >> 2) * IMAGE).filter((_, at) => at < IMAGE && at % 4 === index % 4)
  return { channel, planting: world.planting('p') }
}
const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length

test.each([0, 3])('a sample of a wood with a minSpacing of %i has the crown area of all of it', (minSpacing) => {
  const plant = { density: 0.02, minSpacing, population: { technique: 'grid' } }
  const [fine, coarse] = [192, 6144].map((size) => build(plant, box(0, 0, size, size)))
  expect(coarse.planting.tried).toBeLessThan(2000)
  let trees = 0
  fine.planting.forEachPlant(box(0, 0, 192, 192), 0.02, () => trees++)
  const area = (100 * trees * 0.6 * Math.PI * 9) / 192 ** 2
  for (const { channel } of [fine, coarse]) expect(Math.abs(meanOf(channel(4)) / area - 1)).toBeLessThan(0.12)
})

test('a lone tree hides the sky where it stands, across the edge of a tile, and the sun only if it casts shadows', () => {
  const plant = { population: { technique: 'points', points: [[96, 30.75]] } }
  const [left, right] = [0, 96].map((x) => build(plant, box(x, 0, x + 96, 96)).channel(3))
  expect(left.indexOf(Math.max(...left))).toBe(20 * CANOPY_TEXELS + 63)
  expect(right[20 * CANOPY_TEXELS]).toBe(Math.max(...left))
  expect(Math.max(...left)).toBeGreaterThan(150)
  const sunOf = (castsShadow) => Math.max(...build(plant, box(0, 0, 96, 96), { ...CROWN, castsShadow }).channel(1))
  expect([sunOf(true) > 150, sunOf(false)]).toEqual([true, 0])
})
