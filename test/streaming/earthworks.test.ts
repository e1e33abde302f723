import { expect, test } from 'vitest'
import { provideEarthworks } from '../../src/core/earthworks/provideEarthworks'
import { provideCode } from '../../src/core/optionalCode'
import { grow, overlaps, regionAround } from '../../src/core/region'
import { runJob } from '../../src/streaming/jobs/runJob'
import { groundWater } from '../../src/streaming/water/groundWater'
import { DRY } from '../../src/streaming/water/WaterPatch'
import { worldOf } from '../core/support'
import { stream } from './stream'

provideEarthworks()
provideCode({ groundWater })

const GRASS = { plants: [{ kind: 'grass', density: 2 }] }
const road = (z) => ({
  hills: { height: 6 },
  layers: [
    {
      areas: [
        {
          path: [
            [-100, -10],
            [0, -10],
            [60, -10],
            [90, z],
          ],
          width: 4,
          grade: true,
        },
      ],
    },
  ],
})
const lake = (x) => ({ hills: { height: 6 }, water: [{ areas: [{ center: [x, -20], radius: 8 }] }] })

test.each([
  [
    "a road's end",
    road(-10),
    road(-30),
    [
      [60, -10],
      [90, -30],
    ],
  ],
  [
    'a lake',
    lake(70),
    lake(80),
    [
      [62, -28],
      [88, -12],
    ],
  ],
])('moving %s rebuilds only the tiles that it touches', async (_, before, after, corners) => {
  const { streamer, moveTo, settle } = stream(2, { land: before })
  moveTo(-30, 0)
  await settle()
  const tiles = streamer.trees.flatMap((tree) => [...tree.resident])
  const built = tiles.map((tile) => tile.resident)
  const world = worldOf({ ...after, layers: [GRASS, ...(after.layers ?? [])] })
  for (const tree of streamer.trees) tree.world = world
  streamer.invalidate()
  expect(streamer.isSettled).toBe(false)
  const asked = streamer.trees.flatMap((tree) => tree.pending)
  // The road's smoothing and its banks carry a change some way along it.
  expect(asked.filter(({ region }) => !overlaps(region, grow(regionAround(corners), 65)))).toEqual([])
  expect(asked.length).toBeLessThan(tiles.length / 2)
  await settle()
  expect(tiles.filter((tile, at) => tile.resident !== built[at]).length).toBeGreaterThan(0)
})

test('a river that is narrower than a far tile can show is still unbroken there', () => {
  const world = worldOf({
    hills: { height: 20 },
    water: [
      {
        path: [
          [-20, 300],
          [1100, 520],
        ],
        width: 3,
      },
    ],
  })
  const { waterDepths } = runJob(world, { kind: 'ground', level: 5, i: 0, j: 0 })
  const wetIn = (column) => waterDepths.filter((byte, at) => at % 129 === column && byte > DRY).length
  for (let column = 0; column < 129; column += 3) expect([1, 2]).toContain(wetIn(column))
})

test('still water takes two triangles a tile, and a dry tile has none', () => {
  const world = worldOf({ height: 0, water: [{ areas: [{ center: [16, 16], radius: 9 }] }] })
  expect(runJob(world, { kind: 'ground', level: 0, i: 0, j: 0 }).waterIndices).toHaveLength(6)
  expect(runJob(world, { kind: 'ground', level: 0, i: 1, j: 0 }).waterIndices).toBeUndefined()
})
