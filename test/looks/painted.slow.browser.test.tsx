import { CloudShadows, Foliage, GrassLayer, Terrain, TerrainLayer, Wind } from 'sward'
import { expect, test } from 'vitest'
import { mountTerrain } from '../support/mountTerrain'
import { isBlue, isGreen, isMagenta, isRed, not } from '../support/Picture'
import { around, BLUE, FROM_THE_FRONT, fromAbove, GREEN, imageUrl, RED, standingAt, still, WHITE } from './scenes'

test('a colorMap lies with its top toward −Z, mirrored beyond, on blades and ground alike', async () => {
  const colorMap = imageUrl((x, y) => (y > 0.5 ? BLUE : x < 0.5 ? RED : GREEN))
  const grass = (props) => <GrassLayer preset="painted" colorMap={colorMap} colorMapSize={8} {...props} />
  const view = await mountTerrain(still(null), fromAbove(16))
  const spots = [
    [[-2, 0, -2], isRed],
    [[2, 0, -2], isGreen],
    [[0, 0, 2], isBlue],
    [[6, 0, -2], isGreen],
    [[-2, 0, -6], isRed],
  ]
  for (const content of [still(grass({ droop: 1.5 })), still(grass({ fadeDistance: 2 }), { drawGround: true })]) {
    await view.update(content)
    const picture = await view.settle()
    for (const [point, is] of spots) {
      const window = around(view, point)
      expect(picture.share(is, window) / picture.share(not(isMagenta), window)).toBeGreaterThan(0.9)
    }
  }
})

test('a painted blade has three triangles and one colour, and sways at its tip and not its root', async () => {
  const blade = (time) => (
    <Terrain height={0} size={8} drawGround={false} workers={0}>
      <Wind time={time} strength={1} direction={[1, 0]} />
      <GrassLayer preset="painted" colorMap={imageUrl((x) => (x < 0.505 ? RED : BLUE), 256)} {...BLADE} />
    </Terrain>
  )
  const BLADE = { height: 0.9, width: 0.3, scale: 1, clumping: 0, population: standingAt([0, 0]) }
  const view = await mountTerrain(blade(0), FROM_THE_FRONT)
  const before = await view.settle()
  expect(view.terrain.stats().plants).toBe(1)
  // One chunk of 64 blades is the least that is drawn.
  expect(view.terrain.stats().triangles).toBe(64 * 3)
  expect(before.share(isRed)).toBeGreaterThan(0.02)
  expect(before.share(isRed)).toBe(before.share(not(isMagenta)))
  await view.update(blade(0.7))
  const after = await view.settle()
  const middle = (picture, window) => {
    const pixels = picture.where(isRed, window)
    return pixels.reduce((sum, { x }) => sum + x, 0) / pixels.length
  }
  const shift = (window) => Math.abs(middle(after, window) - middle(before, window))
  expect(shift({ bottom: 0.55 })).toBeGreaterThan(1)
  expect(shift({ top: 0.88 })).toBeLessThan(0.3 * shift({ bottom: 0.55 }))
})

test('each preset has a look of its own, and a prop overrides it', async () => {
  const view = await mountTerrain(still(null), { size: [96, 54] })
  const draw = async (props) => (await view.update(still(<GrassLayer {...props} />, { size: 12 })), view.settle())
  const pictures = []
  for (const preset of ['meadow', 'lawn', 'savanna', 'wheat', 'tundra', 'painted']) {
    const picture = await draw({ preset })
    expect(picture.share(not(isMagenta)), preset).toBeGreaterThan(0.1)
    for (const other of pictures) expect(picture.difference(other, undefined, 10), preset).toBeGreaterThan(0.1)
    pictures.push(picture)
    const blue = await draw({ preset, color: 'blue', colorMap: false, tint: 'white' })
    expect(blue.share(isBlue) / blue.share(not(isMagenta)), preset).toBeGreaterThan(0.8)
  }
})

const TILE = { positions: [-0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 0, 0.3, -0.3], indices: [0, 1, 2] }

test('a cloud shades grass, plants and ground together, and drifts with the wind', async () => {
  const map = imageUrl((x) => (x < 0.5 ? [0, 0, 0, 255] : WHITE))
  const scene = (time, clouds, lighting = 'dynamic') => (
    <Terrain height={0} size={32} workers={0}>
      <Wind time={time} direction={[1, 0]} speed={2} gusts={0} />
      <TerrainLayer color="#00c000">
        <GrassLayer color="#c00000" droop={2} density={60} lighting={lighting} population={north} />
        <Foliage shape={TILE} tint="#0000c0" density={4} lighting={lighting} population={south} />
      </TerrainLayer>
      {clouds && <CloudShadows size={16} speed={1} {...clouds} />}
    </Terrain>
  )
  const north = (_, z) => Number(z < -2)
  const south = (_, z) => Number(z > 2)
  const view = await mountTerrain(still(null), { ...fromAbove(17.2), size: [128, 128] })
  const draw = async (...settings) => (await view.update(scene(...settings)), view.settle())
  /** For grass, ground and plants: which of eight columns, 2 m wide, are darkened. */
  async function shaded(time, lighting) {
    const [clear, clouded] = [await draw(time, undefined, lighting), await draw(time, { map }, lighting)]
    return [isRed, isGreen, isBlue].map((is) =>
      Array.from({ length: 8 }, (_, column) => {
        const window = { left: (column + 0.3) / 8, right: (column + 0.7) / 8 }
        return Number(clouded.brightness(is, window) < 0.9 * clear.brightness(is, window))
      }).join(''),
    )
  }
  const [grass, ground, plants] = await shaded(0)
  expect(ground.repeat(2)).toContain('11110000')
  expect([grass, plants]).toEqual([ground, ground])
  const drifted = ground.slice(-2) + ground.slice(0, -2)
  for (const lighting of ['dynamic', 'baked', 'unlit'])
    expect(await shaded(2, lighting)).toEqual(Array(3).fill(drifted))

  const clear = await draw(0)
  for (const coverage of [0, 0.3, 0.7, 1]) {
    const share = (await draw(0, { coverage })).difference(clear, { top: 0.4, bottom: 0.6 }, 15)
    expect(Math.abs(share - coverage)).toBeLessThan(0.2)
  }
})
