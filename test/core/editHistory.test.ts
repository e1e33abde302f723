import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { createLandscape, loadLandscape } from '../../src/core'
import { NO_FILES } from '../../src/core/description/files'
import { createEditing } from '../../src/core/edits/editing'
import { Edits } from '../../src/core/edits/Edits'
import { createRandom } from '../../src/core/hash'
import { makePlan } from '../../src/core/plan/makePlan'
import { plantsIn } from '../../src/core/planting/plantsIn'
import { cellOf } from '../../src/core/region'
import { Site } from '../../src/core/Site'
import { distance, printed, square } from './support'

const AREA = square(16)
const DESCRIPTION = {
  seed: 4,
  hills: { height: 3, scale: 20 },
  layers: [
    { plants: [{ name: 'p', density: 1, population: { technique: 'cluster', clusterDistance: 5 } }] },
    { name: 'road', areas: [] },
  ],
}
const BRUSHES = [
  ...['add', 'erase'].flatMap((mode) => ['p', 'road'].map((target) => ({ mode, target }))),
  ...['raise', 'lower', 'smooth', 'flatten'].map((mode) => ({ mode })),
]
const stateOf = (landscape) => String([printed(landscape.plantsIn('p', AREA)), landscape.heightfield(AREA).args[2]])

function randomStroke(random, half = 14) {
  const [x, z] = [random(), random()].map((share) => (2 * share - 1) * half)
  const path = Array.from({ length: 1 + Math.floor(random() * 3) }, () => [x + random() * 8, z + random() * 8])
  return { ...BRUSHES[Math.floor(random() * BRUSHES.length)], radius: 1 + random() * 4, strength: random(), path }
}

test.each([1, 2, 3, 4, 5, 6])('any history replays, saves and reopens to the same bits (seed %i)', (seed) => {
  const random = createRandom(seed)
  const [ours, theirs] = [createLandscape(DESCRIPTION), createLandscape(DESCRIPTION)]
  ours.onEdit((edit) => theirs.applyEdit(JSON.parse(JSON.stringify(edit))))
  theirs.onEdit((edit) => ours.applyEdit(JSON.parse(JSON.stringify(edit))))
  for (let step = 0; step < 60; step++) {
    const [actor, other] = random() < 0.7 ? [ours, theirs] : [theirs, ours]
    const { path, ...brush } = randomStroke(random)
    const choice = random()
    if (choice < 0.2) actor.undo()
    else if (choice < 0.3) actor.redo()
    else if (choice < 0.4) actor.removePlant(actor.plantsIn('p', AREA)[step].id)
    else if (choice < 0.6) actor.paint({ ...brush, path })
    else {
      const stroke = actor.beginStroke(brush)
      for (const point of path) {
        stroke.extend(point, random())
        if (random() < 0.6) actor.heightAt(0, 0)
        if (random() < 0.2) other.paint(randomStroke(random))
      }
      if (choice < 0.9) stroke.end()
      else stroke.cancel()
    }
  }
  const state = stateOf(ours)
  expect(state).not.toBe(stateOf(createLandscape(DESCRIPTION)))
  expect(stateOf(theirs)).toBe(state)
  expect(stateOf(createLandscape({ ...DESCRIPTION, edits: ours.saveEdits() }))).toBe(state)
  expect(stateOf(createLandscape(JSON.parse(JSON.stringify(ours))))).toBe(state)
  while (ours.canUndo()) ours.undo()
  while (theirs.canUndo()) theirs.undo()
  expect(stateOf(ours)).toBe(stateOf(createLandscape(DESCRIPTION)))
})

test('a stroke shows while it is drawn, and is one edit and one undo step', () => {
  const landscape = createLandscape({ height: 0 })
  const heard = []
  landscape.onEdit((edit) => heard.push(edit))
  const stroke = landscape.beginStroke({ mode: 'raise', radius: 2 })
  stroke.extend([0, 0])
  expect([landscape.heightAt(0, 0), landscape.heightAt(9, 0)]).toEqual([1, 0])
  stroke.extend([9.00004, 0])
  expect([landscape.heightAt(0, 0), landscape.heightAt(9, 0), heard]).toEqual([1, 1, []])
  stroke.end()
  expect(heard).toEqual([
    {
      type: 'stroke',
      mode: 'raise',
      radius: 2,
      strength: 1,
      softness: 0.5,
      amount: 1,
      path: [
        [0, 0],
        [9, 0],
      ],
    },
  ])
  landscape.undo()
  expect([landscape.heightAt(5, 0), landscape.canUndo()]).toEqual([0, false])
  landscape.redo()
  expect(landscape.heightAt(5, 0)).toBe(1)
})

function editedLandscape() {
  const base = makePlan(DESCRIPTION, NO_FILES)
  const edits = new Edits()
  const world = () => edits.worldOf(base)
  return {
    world,
    ...createEditing(
      edits,
      () => base,
      () => 1,
    ),
  }
}

test('signatures change wherever an edit changes plants, and nowhere far from it', () => {
  const random = createRandom(9)
  const { world, paint, removePlant } = editedLandscape()
  for (let step = 0; step < 24; step++) {
    const before = world().planting('p')
    const stroke = randomStroke(random, 8)
    const plant = plantsIn(before, AREA)[step * 3]
    if (step % 4 > 0) paint(stroke)
    else removePlant(plant.id)
    const [x, z] = step % 4 > 0 ? stroke.path[0] : [plant.position[0], plant.position[2]]
    const after = world().planting('p')
    for (let index = 0; index < 144; index++) {
      const tile = cellOf(square(24), 12, index % 12, Math.floor(index / 12))
      if (after.signature(tile) === before.signature(tile))
        expect(printed(plantsIn(after, tile))).toEqual(printed(plantsIn(before, tile)))
      else
        expect(Math.max(Math.abs(tile.minX + 2 - x), Math.abs(tile.minZ + 2 - z))).toBeLessThan(step % 4 > 0 ? 20 : 2.1)
    }
  }
})

test('a dab among thousands of strokes makes a few small chunks, even where they pile up', () => {
  const random = createRandom(1)
  const { world, paint } = editedLandscape()
  for (let n = 0; n < 4000; n++)
    paint({ target: 'p', at: n % 2 ? [0, 0] : [random() * 500, random() * 500], radius: 1 })
  const before = world()
  paint({ target: 'p', at: [0, 0], radius: 1 })
  const added = [...world().assets].filter(([id]) => !before.assets.has(id))
  expect(added.length).toBeGreaterThan(0)
  expect(added.reduce((sum, [, chunk]) => sum + chunk.byteLength, 0)).toBeLessThan(10_000)
})

test('painted height, tint and coverage can be read at a site', () => {
  const { world, paint } = editedLandscape()
  const far = world().planting('p').signature(square(2))
  paint({ target: 'p', mode: 'height', height: 0.2, at: [0, 0], radius: 4, strength: 0.5 })
  paint({ target: 'p', mode: 'tint', color: '#f00', at: [0, 0], radius: 4 })
  paint({ target: 'p', mode: 'tint', color: 0x0000ff, at: [0, 0], radius: 4, strength: 0.25 })
  paint({ target: 'p', mode: 'untint', at: [0, 0], radius: 4, strength: 0.5 })
  const planting = world().planting('p')
  const site = Object.assign(new Site(), { x: 1, z: 0, normalY: 1 })
  const rgb = []
  expect([planting.look.heightAt(site), planting.look.tintAt(site, rgb), rgb]).toEqual([0.6, 0.5, [0.75, 0, 0.25]])
  expect([planting.look.hasTint(square(1)), planting.look.hasHeight(cellOf(square(20), 4, 0, 0))]).toEqual([
    true,
    false,
  ])
  expect(planting.signature(square(2))).not.toBe(far)
  paint({ target: 'p', at: [0, 0], radius: 4, strength: 0.5 })
  paint({ target: 'road', at: [0, 0], radius: 4, strength: 0.25 })
  expect([world().planting('p').field.blurredAt(site, 0.5, 0), world().coverages[1].at(site, 0.5)]).toEqual([0.5, 0.25])
})

test('10,000 strokes over a square kilometre save and reopen whole', () => {
  const random = createRandom(2)
  const landscape = createLandscape(DESCRIPTION)
  for (let n = 0; n < 10_000; n++) landscape.paint({ ...randomStroke(random, 500), level: 1 })
  const edits = landscape.saveEdits()
  const reopened = createLandscape({ ...DESCRIPTION, edits })
  expect(edits.length).toBeLessThan(500_000)
  expect(stateOf(reopened)).toBe(stateOf(landscape))
  expect(Buffer.compare(reopened.saveEdits(), edits)).toBe(0)
})

const FIXTURE = readFileSync(new URL('./version1.swed', import.meta.url))

test('a version 1 file opens to the same ground and plants, from bytes or a URL', async () => {
  const landscape = createLandscape({ ...DESCRIPTION, edits: FIXTURE })
  const plants = landscape.plantsIn('p', AREA)
  expect([plants.length, plants.reduce((sum, plant) => sum + distance(plant), 0), landscape.heightAt(3, 4)])
    .toMatchInlineSnapshot(`
    [
      386,
      4603.725724950958,
      1.323536296894444,
    ]
  `)
  const url = URL.createObjectURL(new Blob([FIXTURE]))
  expect(stateOf(await loadLandscape({ ...DESCRIPTION, edits: url }))).toBe(stateOf(landscape))
  expect(() => createLandscape({ edits: url })).toThrow('loadLandscape')
  URL.revokeObjectURL(url)
})

test('damaged and newer files are refused', () => {
  const open = (edits) => () => createLandscape({ edits })
  for (let at = 0; at < FIXTURE.length; at++) {
    const cause = at < 4 ? 'not an edits file' : at < 8 ? 'newer sward' : 'checksum'
    expect(open(Uint8Array.from(FIXTURE, (byte, index) => (index === at ? byte ^ 16 : byte)))).toThrow(cause)
    expect(open(FIXTURE.subarray(0, at))).toThrow('cut short')
  }
})

test('edits whose target is gone are kept and reported', () => {
  const without = createLandscape({ ...DESCRIPTION, layers: DESCRIPTION.layers.slice(0, 1), edits: FIXTURE })
  expect(without.unappliedEdits()).toEqual([{ target: 'road', count: 2, reason: 'no layer is named "road"' }])
  const again = createLandscape({ ...DESCRIPTION, edits: without.saveEdits() })
  expect(again.unappliedEdits()).toEqual([])
  expect(stateOf(again)).toBe(stateOf(createLandscape({ ...DESCRIPTION, edits: FIXTURE })))
})
