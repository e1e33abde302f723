import fc from 'fast-check'
import { expect, test, vi } from 'vitest'
import { cellOf, contains } from '../../src/core/region'
import { SPARE_BYTES, UPLOAD_BUDGET } from '../../src/streaming/Streamer'
import { worldOf } from '../core/support'
import { stream } from './stream'

const squaresOf = (tree) =>
  tree.drawn.flatMap(({ region, quarters }) =>
    [0, 1, 2, 3]
      .filter((quarter) => quarters & (1 << quarter))
      .map((quarter) => cellOf(region, 2, quarter & 1, quarter >> 1)),
  )
const timesDrawn = (squares, x, z) => squares.filter((square) => contains(square, x, z)).length
const spotsAround = ({ x, z }) =>
  Array.from({ length: 60 }, (_, step) => [x + (step / 3) * Math.cos(step), z + (step / 3) * Math.sin(step)])
const bytesOf = (tiles) => tiles.reduce((sum, tile) => sum + tile.resident.bytes, 0)

test('no spot is ever drawn twice, and every spot in reach is drawn once settled', async () => {
  const { view, ground, grass, moveTo, settle } = stream(30)
  const counts = () =>
    [ground, grass].map(squaresOf).flatMap((squares) => spotsAround(view).map(([x, z]) => timesDrawn(squares, x, z)))
  const coordinate = fc.integer({ min: -900, max: 900 }).map((tenths) => tenths / 10)
  await fc.assert(
    fc.asyncProperty(coordinate, coordinate, async (x, z) => {
      moveTo(x, z)
      await settle(() => expect(Math.max(...counts())).toBeLessThanOrEqual(1))
      expect(new Set(counts())).toEqual(new Set([1]))
    }),
    { seed: 1, numRuns: 4 },
  )
})

test('what is drawn does not depend on the way that the viewer came', async () => {
  const drawnAfter = async (...stops) => {
    const { streamer, moveTo, settle } = stream(30)
    for (const [x, z] of stops) {
      moveTo(x, z)
      await settle()
    }
    return streamer.trees.map(squaresOf)
  }
  expect(await drawnAfter([40, -25], [9, 2], [3.3, 7.1])).toEqual(await drawnAfter([3.3, 7.1]))
})

test('near tiles are built first, and finer tiles in view before those as far behind', async () => {
  const { streamer, view, moveTo, settle } = stream(300)
  view.detail = 8
  const tryBuild = vi.spyOn(streamer.builders, 'tryBuild')
  moveTo(0.1, 0.1)
  await settle()
  const started = tryBuild.mock.calls.filter((_, call) => tryBuild.mock.results[call].value).map(([, job]) => job)
  // A tile waits for its parent, so only the trend is fixed.
  const meanTurn = (size, minZ) => {
    const turns = started.flatMap(({ region }, turn) =>
      region?.minZ === minZ && region.maxZ === minZ + size ? turn : [],
    )
    return turns.reduce((sum, turn) => sum + turn) / turns.length
  }
  expect(meanTurn(16, -16)).toBeLessThan(meanTurn(16, -32))
  expect(meanTurn(8, -16)).toBeLessThan(meanTurn(8, 8))
  expect(meanTurn(16, -32)).toBeLessThan(meanTurn(16, 16))
})

test('under way, a tile in view that nothing stands in for is built before nearer, finer ones', async () => {
  const { streamer, view, grass, moveTo, settle } = stream(100)
  view.detail = 8
  moveTo(0.1, 0.1)
  await settle()
  const tryBuild = vi.spyOn(streamer.builders, 'tryBuild')
  moveTo(0.1, -9)
  await settle()
  const started = tryBuild.mock.calls.filter((_, call) => tryBuild.mock.results[call].value).map(([, job]) => job)
  const coarsest = 2 ** grass.coarsestLevel
  const sizes = started.flatMap(({ region }) => (region?.minZ < -9 ? region.maxX - region.minX : []))
  expect(new Set(sizes).size).toBeGreaterThan(1)
  expect(sizes.lastIndexOf(coarsest)).toBe(sizes.findIndex((size) => size < coarsest) - 1)
})

test('a frame admits no more than the budget, however much has arrived', async () => {
  const { streamer, moveTo, settle } = stream(300)
  moveTo(0.1, 0.1)
  expect(streamer.isSettled).toBe(false)
  const waiting = () => streamer.trees.flatMap((tree) => tree.pending)
  await vi.waitUntil(() => waiting().every((tile) => tile.arrived), { timeout: 50_000 })

  const totals = [0]
  await settle(() => totals.push(bytesOf(streamer.trees.flatMap((tree) => [...tree.resident]))))
  const admitted = totals.slice(1).map((total, frame) => total - totals[frame])
  expect(totals.at(-1)).toBeGreaterThan(3 * UPLOAD_BUDGET)
  expect(Math.max(...admitted)).toBeLessThanOrEqual(UPLOAD_BUDGET)
})

test('tiles left behind are kept for a return, up to a limit in bytes', async () => {
  const { streamer, moveTo, settle } = stream()
  const visit = async (x) => {
    const before = streamer.tilesBuilt
    moveTo(x, 0.1)
    await settle()
    return streamer.tilesBuilt - before
  }
  await visit(0.1)
  expect(await visit(8)).toBeGreaterThan(0)
  expect(await visit(0.1)).toBe(0)
  for (const x of [500, 1000, 1500, 2000, 2500, 3000]) {
    await visit(x)
    const spare = streamer.trees.flatMap((tree) =>
      [...tree.resident].filter((tile) => tile.wantedAt !== tree.selection),
    )
    expect(bytesOf(spare)).toBeLessThanOrEqual(SPARE_BYTES)
  }
  expect(await visit(0.1)).toBeGreaterThan(0)
})

test('a tile whose job fails is reported once, stops being pending, and is built when the world changes', async () => {
  const onError = vi.fn()
  const { streamer, grass, moveTo, settle } = stream(30, { land: { height: 0 }, onError })
  const meadow = (population) =>
    worldOf({ height: 0, layers: [{ plants: [{ kind: 'grass', density: 30, population }] }] })
  const isDrawnAt = (x) => timesDrawn(squaresOf(grass), x, 1) === 1
  const frames = async () => {
    for (let frame = 0; frame < 20; frame++) {
      streamer.invalidate()
      await settle()
    }
  }
  grass.world = meadow((x) => {
    if (x > 16) throw new Error('no data here')
    return 1
  })
  moveTo(0.1, 0.1)
  await vi.waitUntil(() => (streamer.update(), streamer.isSettled), { interval: 1, timeout: 10_000 })
  const reports = onError.mock.calls.length
  expect(String(onError.mock.calls[0][0])).toContain('no data here')
  expect(onError.mock.calls[0][1]).toEqual({ plant: 'grass' })
  expect([isDrawnAt(-20), isDrawnAt(20)]).toEqual([true, false])
  await frames()
  expect(onError).toHaveBeenCalledTimes(reports)

  grass.world = meadow(() => 1)
  await frames()
  expect([isDrawnAt(-20), isDrawnAt(20)]).toEqual([true, true])
})
