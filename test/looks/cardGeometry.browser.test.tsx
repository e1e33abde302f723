import { GrassLayer, Terrain, Wind } from 'sward'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { acrossOf, recordCards, rootOf } from './recordCards'
import { standingAt, still } from './scenes'

const cards = (props = {}) => <GrassLayer variant="cards" trim={false} lighting="unlit" density={6} {...props} />
const largest = (values: number[]) => values.reduce((most, value) => Math.max(most, value))
const distinct = (values: number[]) => new Set(values.map((value) => value.toFixed(2))).size

test.for([
  ['single', {}],
  ['crossed', { crossed: true }],
  ['billboard', { billboard: true }],
])('%s cards on a 35° slope have both bottom corners on the ground, and stay vertical', async ([, props]) => {
  const read = recordCards()
  const view = await mountTerrain(still(null))
  for (const azimuth of [0, 0.5, 2.2, 4]) {
    const height = (x, z) => Math.tan((35 * Math.PI) / 180) * (x * Math.cos(azimuth) + z * Math.sin(azimuth))
    await view.update(still(cards(props), { height, size: 160 }))
    view.look([0.13, 1.7, 0.37], [0, height(0, -10), -10])
    const drawn = await read(view)
    expect(drawn.length).toBeGreaterThan(1000)
    const gaps = drawn.flatMap((card) => card.slice(0, 2)).map(({ x, y, z }) => Math.abs(y - height(x, z)))
    expect(largest(gaps)).toBeLessThan(0.02)
    const leans = drawn.flatMap(([a, b, c, d]) => [d.clone().sub(a), c.clone().sub(b)])
    expect(largest(leans.map(({ x, z }) => Math.hypot(x, z)))).toBeLessThan(0.001)
    expect(largest(drawn.map(([a, b, c, d]) => Math.abs(d.y - a.y - (c.y - b.y))))).toBeLessThan(0.001)
  }
})

test("billboards face the camera's position, and do not move when it only turns", async () => {
  const read = recordCards()
  const population = standingAt([-1, -4], [0.5, -6], [1.5, -5])
  const view = await mountTerrain(still(cards({ billboard: true, population }), { quality: 8 }))
  const corners = async () => (await read(view)).toSorted((a, b) => a[0].x - b[0].x)
  const before = await corners()
  expect(before).toHaveLength(3)
  view.look([0.13, 1.7, 0.37], [3, 1, -10])
  const turned = (await corners()).flat()
  before.flat().forEach((corner, at) => expect(corner.distanceTo(turned[at])).toBeLessThan(1e-4))

  view.look([6, 1.7, 1], [0, 0, -5])
  const moved = await corners()
  expect(moved).toHaveLength(3)
  for (const card of moved)
    expect(acrossOf(card).dot(rootOf(card).sub(view.camera.position).normalize())).toBeCloseTo(0, 3)
})

test('a crossed card is two planes at right angles on one root', async () => {
  const read = recordCards()
  const drawn = await read(await mountTerrain(still(cards({ crossed: true, population: standingAt([0, -4, 0.7]) }))))
  expect(drawn).toHaveLength(2)
  expect(acrossOf(drawn[0]).dot(acrossOf(drawn[1]))).toBeCloseTo(0, 3)
  expect(rootOf(drawn[0]).distanceTo(rootOf(drawn[1]))).toBeLessThan(1e-3)
})

test('each card has its own rotation, size and wind phase, and its foot stays put', async () => {
  const read = recordCards()
  const windy = (time) => (
    <Terrain height={0} size={16} drawGround={false} workers={0}>
      <Wind time={time} gusts={0} strength={1} direction={[1, 0]} />
      {cards()}
    </Terrain>
  )
  const view = await mountTerrain(windy(0))
  const before = await read(view)
  expect(distinct(before.map((card) => acrossOf(card).x))).toBeGreaterThan(20)
  expect(distinct(before.map(([a, , , d]) => a.distanceTo(d)))).toBeGreaterThan(10)
  await view.update(windy(0.3))
  const after = await read(view)
  expect(largest(after.map((card, at) => card[0].distanceTo(before[at][0])))).toBeLessThan(1e-4)
  const swings = after.map((card, at) => card[3].x - before[at][3].x)
  for (const way of [-1, 1]) expect(swings.filter((x) => x * way > 0.001).length / swings.length).toBeGreaterThan(0.2)
})

test('cards thin out with distance, and their range ends raggedly', async () => {
  const read = recordCards()
  const view = await mountTerrain(still(cards({ density: 14, fadeDistance: 50 }), { size: 160 }))
  const roots = (await read(view)).map(rootOf).map(({ x, z }) => ({ angle: Math.atan2(x, -z), far: Math.hypot(x, z) }))
  const densityAt = (metres) =>
    roots.filter(({ angle, far }) => Math.abs(angle) < 0.5 && Math.abs(far - metres) < 2).length / (4 * metres)
  expect(densityAt(6)).toBeGreaterThan(11)
  expect(densityAt(28)).toBeLessThan(0.6 * densityAt(6))
  const ends = Array.from({ length: 10 }, (_, sector) =>
    largest(roots.filter(({ angle }) => Math.floor(angle * 10 + 5) === sector).map(({ far }) => far)),
  )
  expect(largest(ends)).toBeLessThan(50)
  expect(largest(ends) - Math.min(...ends)).toBeGreaterThan(1)
})

test('blended cards are drawn back to front, over all their tiles and layers', async () => {
  const read = recordCards()
  const layers = ['a', 'b'].map((name) => (
    <group key={name}>{cards({ name, alphaBlend: true, density: 2, fadeDistance: 50 })}</group>
  ))
  const view = await mountTerrain(still(layers, { size: 160 }))
  for (const eye of [
    [0.13, 1.7, 0.37],
    [-17, 1.7, -30],
  ]) {
    view.look(eye, [0, 0, -10])
    const distances = (await read(view)).map(rootOf).map(({ x, z }) => Math.hypot(x - eye[0], z - eye[2]))
    expect(distances[0]).toBeGreaterThan(45)
    expect(largest(distances.slice(1).map((distance, at) => distance - distances[at]))).toBeLessThan(0.03)
  }
})
