import { expect, test, vi } from 'vitest'
import { MemoryBudget } from '../../src/streaming/MemoryBudget'
import { PlantTree } from '../../src/streaming/PlantTree'
import { worldOf } from '../core/support'
import { stream } from './stream'

const warn = vi.spyOn(console, 'warn').mockImplementation(() => {})

/** With the slack of their pool. */
const BYTES_PER_BLADE = 14

function budgeted(density, reach) {
  const { streamer, view, grass, moveTo, settle } = stream(density, { reach, land: { height: 0 } })
  streamer.trees = [grass]
  Object.assign(grass.thinning, { full: 6, knee: 16, far: 90 })
  const budget = new MemoryBudget()
  budget.setTrees([grass])
  /** The share of the budget that the wanted tiles take. */
  return async (mebibytes, x, z) => {
    view.detail = budget.fit(8, 1, 0, mebibytes, false)
    moveTo(x, z)
    await settle()
    const wanted = [...grass.resident].filter((tile) => tile.wantedAt === grass.selection)
    return (wanted.reduce((sum, tile) => sum + tile.resident.data.count, 0) * BYTES_PER_BLADE) / 2 ** 20 / mebibytes
  }
}

test.for([
  [1, 100, 60],
  [1, 400, 1000],
  [4, 30, 100],
])('%i MiB hold a density of %i to %i m, and are well used', async ([mebibytes, density, reach]) => {
  const shareAt = budgeted(density, reach)
  for (const share of [await shareAt(mebibytes, 0.1, 0.1), await shareAt(mebibytes, 13.7, -21.2)]) {
    expect(share).toBeLessThanOrEqual(1)
    expect(share).toBeGreaterThan(0.6)
  }
})

test('lowering the budget shrinks the tiles that are already there', async () => {
  const shareAt = budgeted(100, 40)
  await shareAt(5, 0.1, 0.1)
  expect(await shareAt(1, 0.1, 0.1)).toBeLessThanOrEqual(1)
})

const lattice = (side, step) =>
  Array.from({ length: side * side }, (_, index) => [(index % side) * step, Math.floor(index / side) * step])
const surveyed = (side, step) => ({ population: { technique: 'points', points: lattice(side, step) } })

/** Fits default grass and one other plant, which reaches 500 m and is never thinned, into a budget. */
function besideGrass(layer, mebibytes) {
  const [plant] = layer.plants
  const world = worldOf({
    height: 0,
    layers: [{ ...layer, plants: [{ name: 'other', ...plant }] }, { plants: [{ kind: 'grass', density: 100 }] }],
  })
  const [grass, other] = [new PlantTree(world, 'grass', 'blades'), new PlantTree(world, 'other', 'instances')]
  grass.setReach(100)
  other.setReach(500)
  Object.assign(grass.thinning, { full: 6, knee: 16, far: 90 })
  Object.assign(other.thinning, { full: 1e9, knee: 1e9, far: 1e9 })
  const budget = new MemoryBudget()
  budget.setTrees([other, grass])
  warn.mockClear()
  return { grass, other, budget, detail: budget.fit(1, 1, 0, mebibytes, false) }
}

const speck = Array.from({ length: 10_000 }, (_, pixel) => Number(pixel === 5050))

test.for([
  ['surveyed points', { plants: [surveyed(50, 0.5)] }],
  ['two beds far apart', { areas: [-400, 400].map((x) => ({ center: [x, x], radius: 5 })), plants: [{ density: 20 }] }],
  ['a hedge', { areas: [{ path: lattice(2, 200), width: 1 }], plants: [{ density: 20 }] }],
  ['a layer with no area', { areas: [], plants: [{ density: 20 }] }],
  [
    'a mask that is mostly black',
    {
      plants: [
        { density: 20, mask: { src: { data: speck, width: 100, height: 100 }, bounds: [-500, -500, 500, 500] } },
      ],
    },
  ],
  ['a wide minSpacing', { plants: [{ density: 20, minSpacing: 8 }] }],
])('%s cost what is there, not what their reach could hold', ([, layer]) => {
  const { budget, detail } = besideGrass(layer, 128)
  expect([budget.isExceeded, detail]).toEqual([false, 1])
  expect(warn).not.toHaveBeenCalled()
})

test.for([
  ['an endless one', { density: 20 }],
  ['surveyed points', surveyed(500, 0.5)],
])('a plant that takes too much is thinned, and takes nothing from the others: %s', ([, plant]) => {
  const { grass, other, budget, detail } = besideGrass({ plants: [plant] }, 26)
  const alone = besideGrass({ areas: [], plants: [{}] }, 26).grass
  expect([budget.isExceeded, detail]).toEqual([true, 1])
  expect([grass.thinning, grass.plantsPerTile]).toEqual([alone.thinning, alone.plantsPerTile])
  expect(other.thinning.cutAt(2, 0)).toBeGreaterThanOrEqual(other.thinning.density)
  expect(other.thinning.cutAt(300, 0.6)).toBeLessThan(other.thinning.density / 2)
})

test('the warning names the plants that are thinned', () => {
  besideGrass({ plants: [{ density: 20 }] }, 26)
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/memoryBudget is 26.*distance: "other"\./))
})
