import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { createLandscape } from '../../src/core'
import { NO_FILES } from '../../src/core/description/files'
import { createRandom } from '../../src/core/hash'
import { buildLandscape } from '../../src/core/Landscape'
import { missingFrom, POPULATIONS, printed, slabs, square, withPlant } from './support'
import { contentsOf, MIXED, MIXED_PLANTS } from './version1Scenes'

const AREA = square(30)
const all = (landscape, name = 'p') => landscape.plantsIn(name, AREA)
const spots = (landscape) =>
  all(landscape)
    .map(({ position }) => String(position))
    .sort()
const survey = (points, edits?) =>
  createLandscape(withPlant({ population: { technique: 'points', points } }, { height: 0, edits }))
const alongX = (...xs) => xs.map((x) => [x, 0])

describe('surveyed points', () => {
  test.each([1, 2, 3, 4])('removals follow their plants when the list is shuffled, cut and grown (seed %i)', (seed) => {
    const random = createRandom(seed)
    const spot = () => [Math.round(random() * 8) - 4, random() * 40 - 20]
    const points = Array.from({ length: 60 }, spot)
    const first = survey(points)
    const felled = all(first).filter(() => random() < 0.3)
    for (const { id } of felled) first.removePlant(id)
    const changed = [...points.slice(9), spot(), spot()].sort(() => random() - 0.5)
    const second = survey(changed, first.saveEdits())
    const gone = felled.map(({ position }) => String(position))
    expect(spots(second)).toEqual(spots(survey(changed)).filter((each) => !gone.includes(each)))
    for (const { id } of felled) second.restorePlant(id)
    expect(spots(second)).toEqual(spots(survey(changed)))
  })

  test('a removal whose point has left the list is reported, and takes no other', () => {
    const first = survey(alongX(0, 10, 20))
    first.removePlant(all(first)[1].id)
    const second = survey(alongX(0, 20), first.saveEdits())
    expect([all(second).length, second.unappliedEdits()]).toMatchObject([2, [{ target: 'p', count: 1 }]])
  })

  test('points at one spot are removed one at a time, on each floor', () => {
    const floors = slabs([
      [-9, -9, 9, 9, 0],
      [-9, -9, 9, 9, 5],
    ])
    const points = [[1, 0, 2], { position: [1, 5, 2], scale: 2 }, { position: [1, 5, 2], scale: 3 }]
    const open = (points, edits?) =>
      buildLandscape(withPlant({ scale: 1, population: { technique: 'points', points } }, { edits }), NO_FILES, floors)
    for (const scale of [1, 2, 3]) {
      const first = open(points)
      first.removePlant(all(first).find((plant) => plant.scale === scale).id)
      const left = all(open(points.toReversed(), first.saveEdits())).map((plant) => plant.scale)
      expect(left.sort()).toEqual([1, 2, 3].filter((each) => each !== scale))
    }
  })

  test('painted plants stay when points are added, near or far', () => {
    const points = POPULATIONS.points.points.slice(0, 90)
    const first = survey(points)
    first.paint({ target: 'p', at: [0, 12], radius: 10 })
    const painted = missingFrom(all(first), all(survey(points)))
    expect(painted.length).toBeGreaterThan(10)
    for (const more of [[[5000, 5000]], POPULATIONS.points.points.slice(90, 300)]) {
      const grown = [...points, ...more]
      expect(printed(missingFrom(all(survey(grown, first.saveEdits())), all(survey(grown))))).toEqual(printed(painted))
    }
  })
})

describe.each([
  ['a grid', POPULATIONS.grid, undefined],
  ['rows', POPULATIONS.rows, undefined],
  ['clusters', POPULATIONS.cluster, undefined],
  ['a surface', POPULATIONS.grid, slabs([[-9, -9, 9, 9, 0]])],
])('removals on %s', (_, population, surface) => {
  const open = (seed, edits?, density = 1) =>
    buildLandscape(withPlant({ density, population }, { seed, edits }), NO_FILES, surface)
  const first = open(1)
  const felled = all(first).slice(0, 40)
  for (const { id } of felled) first.removePlant(id)

  test('wait under another seed, and apply again under their own', () => {
    const reseeded = open(2, first.saveEdits())
    expect(printed(all(reseeded))).toEqual(printed(all(open(2))))
    expect(reseeded.unappliedEdits()).toMatchObject([{ target: 'p', count: 40 }])
    const back = open(1, reseeded.saveEdits())
    expect([printed(all(back)), back.unappliedEdits()]).toEqual([printed(all(first)), []])
  })

  test('hold under another density', () => {
    expect(printed(missingFrom(all(open(1, undefined, 2)), all(open(1, first.saveEdits(), 2))))).toEqual(
      printed(felled),
    )
  })
})

describe('plants and layers with no name', () => {
  const open = (plants, edits?) => createLandscape({ height: 0, layers: [{ plants }], edits })
  const isBare = (landscape, name) => all(landscape, name).length === 0
  function erased(plants, target) {
    const landscape = open(plants)
    landscape.paint({ target, mode: 'erase', at: [0, 0], radius: 100 })
    return landscape.saveEdits()
  }

  test.each([
    ['foliage', { src: '/oak.glb' }, { src: '/daisy.glb' }],
    ['foliage', { src: '/oak/scene.gltf' }, { src: '/daisy/scene.gltf' }],
    ['grass', { kind: 'grass', density: 1, color: 'red' }, { kind: 'grass', density: 1, color: 'green' }],
    ['scatter', { kind: 'scatter', density: 0.2 }, { kind: 'scatter' }],
    ['fern', { type: 'fern', scale: 2 }, { type: 'fern' }],
  ])('edits of a %s stay with it as its namesakes come, go and change places', (stem, a, b) => {
    const [onA, onB] = [erased([a, b], stem), erased([a, b], `${stem}2`)]
    const alone = open([b], onA)
    expect([isBare(alone, stem), alone.unappliedEdits().length]).toEqual([false, 1])
    expect(isBare(createLandscape(alone.toJSON()), stem)).toBe(false)
    expect(isBare(open([b], onB), stem)).toBe(true)
    expect(isBare(createLandscape(open([b], onB).toJSON()), stem)).toBe(true)
    for (const edits of [onA, alone.saveEdits(), erased([a], stem)]) {
      const swapped = open([b, a], edits)
      expect([isBare(swapped, stem), isBare(swapped, `${stem}2`)]).toEqual([false, true])
    }
    expect(isBare(open([b], erased([{ ...a, name: stem }, b], stem)), stem)).toBe(false)
    const tuned = open(
      [
        { ...a, minSpacing: 0.1 },
        { ...b, tilt: 1 },
      ],
      onA,
    )
    expect([isBare(tuned, stem), isBare(tuned, `${stem}2`)]).toEqual([true, false])
  })

  test('another model is another plant, unless it has a name; another build of its file is not', () => {
    const edits = erased([{ src: '/src/oak.glb?v=1' }], 'foliage')
    expect(isBare(open([{ src: '/src/daisy.glb' }], edits), 'foliage')).toBe(false)
    expect(isBare(open([{ src: '/assets/oak-Bx1_ab9c.glb', density: 1 }], edits), 'foliage')).toBe(true)
    const named = erased([{ name: 'foliage', src: '/oak.glb' }], 'foliage')
    expect(isBare(open([{ name: 'foliage', src: '/daisy.glb' }], named), 'foliage')).toBe(true)
  })

  test('of two equal plants, the one that is left takes the edits of neither', () => {
    const edits = erased([{}, {}], 'foliage')
    expect(['foliage', 'foliage2'].map((name) => isBare(open([{}, {}], edits), name))).toEqual([true, false])
    expect(isBare(open([{}], edits), 'foliage')).toBe(false)
    expect(isBare(open([{ name: 'foliage' }], edits), 'foliage')).toBe(true)
  })

  test("a server that has no models takes its clients' edits, and hands them on to the right plant", () => {
    const [oak, daisy] = [{ src: '/oak.glb' }, { src: '/daisy.glb' }]
    const [client, server] = [open([oak, daisy]), open([{}, {}])]
    client.onEdit((edit) => server.applyEdit(JSON.parse(JSON.stringify(edit))))
    client.paint({ target: 'foliage2', mode: 'erase', at: [0, 0], radius: 100 })
    for (const landscape of [server, open([oak, daisy], server.saveEdits()), open([{}, {}], server.saveEdits())])
      expect([isBare(landscape, 'foliage'), isBare(landscape, 'foliage2')]).toEqual([false, true])
    expect(isBare(open([oak], server.saveEdits()), 'foliage')).toBe(false)
    const joiner = open([oak, daisy], server.saveEdits())
    client.onEdit((edit) => joiner.applyEdit(edit))
    client.undo()
    expect(isBare(joiner, 'foliage2')).toBe(false)
  })

  test("a layer's strokes do not pass to the next layer", () => {
    const road = { color: 'gray', areas: [] }
    const bed = { areas: [], plants: [{ name: 'p' }] }
    const first = createLandscape({ layers: [road, bed] })
    first.paint({ target: 'layer', at: [0, 0], radius: 20 })
    const without = createLandscape({ layers: [bed], edits: first.saveEdits() })
    expect([all(without), without.unappliedEdits().length]).toEqual([[], 1])
    first.undo()
    first.paint({ target: 'layer2', at: [0, 0], radius: 20 })
    expect(all(first).length).toBeGreaterThan(20)
    expect(all(createLandscape({ layers: [bed], edits: first.saveEdits() }))).toEqual(all(first))
  })
})

describe('version 1 files', () => {
  const edits = readFileSync(new URL('./version1-mixed.swed', import.meta.url))

  test('give the ground and plants that version 0.1.0 gave, also once they are saved again', () => {
    const opened = createLandscape({ ...MIXED, edits })
    for (const landscape of [opened, createLandscape({ ...MIXED, edits: opened.saveEdits() })]) {
      const { counts, text } = contentsOf(landscape)
      expect([counts, landscape.unappliedEdits()]).toEqual([[171, 1252, 12196, 5223], []])
      expect(createHash('sha1').update(text).digest('hex')).toBe('7b1c43ad53461789f4b412478e284fd48201a8fb')
    }
  })

  test('can be undone by their old ids after they are saved again', () => {
    const edit = { type: 'remove', id: 'p:-2:1:0' }
    const host = survey(alongX(0, 10, 20))
    host.applyEdit(edit)
    for (const landscape of [host, survey(alongX(0, 10, 20), host.saveEdits())]) {
      expect(all(landscape).length).toBe(2)
      landscape.applyEdit({ type: 'undo', edit })
      expect(all(landscape).length).toBe(3)
    }
  })

  test('are tied to their plants by the next save', () => {
    const secondRemoved =
      'data:application/octet-stream;base64,U1dFRAEAAABXsW+UIwAAAIuuViqpLEhVslIqSs3NL0tV0lHKTAHyCqx0jawMrQyUamMB'
    expect(spots(survey(alongX(10, 20), survey(alongX(0, 10, 20), secondRemoved).saveEdits()))).toEqual(['20,0,0'])
    const reseeded = createLandscape({ ...MIXED, seed: 6, edits: createLandscape({ ...MIXED, edits }).saveEdits() })
    expect(reseeded.unappliedEdits().map(({ target }) => target)).toEqual(MIXED_PLANTS)
  })
})
