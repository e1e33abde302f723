import { GrassLayer, Terrain, Wind } from 'sward'
import { PerspectiveCamera } from 'three'
import { expect, test } from 'vitest'
import { fromAbove, RED_GRASS, shareNear } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'

test('a 1 m stroke in the reference scene rebuilds at most 16 tiles, wherever it falls', async () => {
  const { terrain } = await mountTerrain(
    <Terrain height={() => 0} size={4096}>
      <GrassLayer density={100} height={0.5} width={0.03} fadeDistance={100} />
    </Terrain>,
    {
      size: [960, 540],
      camera: new PerspectiveCamera(50, 16 / 9, 0.1, 5000),
      eye: [0, 1.7, 0.37],
      target: [0, 1.7, -10],
    },
  )
  await terrain.settled()
  const rebuilt = {}
  for (const mode of ['erase', 'tint', 'height', 'raise']) {
    for (const at of [
      [0, 0],
      [0, -4],
      [0, -8],
      [8, -8],
      [3, -5],
      [32, -32],
      [0, -16],
      [0, -32],
      [0, -64],
    ]) {
      const before = terrain.stats().tilesBuilt
      terrain.paint({ target: 'grass', mode, color: '#f00', height: 0.5, at, radius: 1, strength: 0.7, amount: 0.3 })
      await terrain.settled()
      rebuilt[`${mode} at ${at}`] = terrain.stats().tilesBuilt - before
      terrain.undo()
      await terrain.settled()
    }
  }
  expect(rebuilt['erase at 0,0']).toBeGreaterThan(0)
  expect(Object.entries(rebuilt).filter(([, tiles]) => tiles > 16)).toEqual([])
})

test('tint and erasing show on ground that is too far for blades', async () => {
  const view = await mountTerrain(
    <Terrain height={0}>
      <Wind strength={0} />
      <GrassLayer {...RED_GRASS} />
    </Terrain>,
    fromAbove(120),
  )
  view.terrain.paint({ target: 'grass', mode: 'tint', color: '#80ff80', at: [-25, 0], radius: 16 })
  view.terrain.paint({ target: 'grass', mode: 'erase', at: [25, 0], radius: 16 })
  const picture = await view.settle()
  const isDeepRed = (color) => isRed(color) && color[0] > 3 * color[1]
  expect(view.terrain.stats().plants).toBe(0)
  const isPaleGreen = ([red, green, blue]) => green > 1.5 * red && Math.min(red, blue) > 0.25 * green
  expect(shareNear(view, picture, [-25, 0, 0], isPaleGreen)).toBe(1)
  expect(shareNear(view, picture, [0, 0, 0], isDeepRed)).toBe(1)
  expect(shareNear(view, picture, [25, 0, 0], isDeepRed)).toBe(0)
})
