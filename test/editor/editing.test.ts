import { Mesh } from 'three'
import { expect, test } from 'vitest'
import { add, change, duplicate, remove } from '../../src/editor/state/commands'
import { layer, MEADOW, openEditor, plant, REGION } from './support'

const names = (terrain) => terrain.toJSON().layers.map(({ name, plants }) => [name, ...plants.map((each) => each.name)])

test('layers and plants are added, duplicated and removed, and no other plant moves', async () => {
  const { editor, terrain, find } = await openEditor()
  const ferns = terrain.plantsIn('fern', REGION)
  editor.execute(change(plant('grass'), { density: 2 }))
  editor.execute(duplicate(layer('meadow')))
  editor.execute(add({ ...plant('rock'), layer: 'road', props: { type: 'rock' } }))
  expect(names(terrain)).toEqual([
    ['meadow', 'grass', 'fern'],
    ['meadow2', 'grass2', 'fern2'],
    ['road', 'rock'],
  ])
  expect(find('grass2').density).toBe(2)

  editor.execute(remove(layer('meadow2')))
  editor.execute(remove(plant('grass')))
  expect(names(terrain)).toEqual([
    ['meadow', 'fern'],
    ['road', 'rock'],
  ])
  expect(terrain.plantsIn('fern', REGION)).toEqual(ferns)
  editor.undo()
  expect(find('grass').density).toBe(2)
})

test('a copy keeps a model and a function, and outlives its source', async () => {
  const own = { name: 'post', model: new Mesh(), density: 1, population: (x) => Number(x > 0) }
  const { editor } = await openEditor({ height: 0, layers: [{ name: 'yard', plants: [own] }] })
  editor.execute(duplicate(plant('post')))
  editor.execute(remove(plant('post')))
  expect(editor.terrain.input().description.layers[0].plants).toMatchObject([{ ...own, name: 'post2' }])
})

test.for([
  ['grass', { alphaBlend: true, lighting: 'dynamic' }, /do not go together/],
  ['fern', { bestSided: true }, /bestSided/],
  ['grass', { variant: 'cards', billboard: true, crossed: true }, /billboard and crossed/],
  ['grass', { billboard: true }, /only cards use/],
  ['fern', { population: { technique: 'cluster', minClusterRadius: 9 } }, /minClusterRadius/],
  ['fern', { facing: { type: 'wall', minSlope: 170 } }, /minSlope/],
  ['fern', { tint: 'leafy' }, /not a colour/],
  ['fern', { density: -1 }, /^Not changed: fern's density is -1: use a number from 0/],
])('%j is refused, and changes nothing', async ([name, props, cause]) => {
  const { editor, terrain, message } = await openEditor()
  const before = terrain.toJSON()
  expect(editor.execute(change(plant(name), props))).toBe(false)
  expect(message()).toMatch(cause)
  expect(terrain.toJSON()).toEqual(before)
})

test('changes that new props contradict are set aside, and the props are shown', async () => {
  const { editor, setProps, find, message } = await openEditor()
  editor.execute(change(plant('fern'), { alphaBlend: true }))
  await setProps({
    ...MEADOW,
    layers: [{ name: 'meadow', plants: [{ name: 'fern', type: 'fern', lighting: 'dynamic' }] }],
  })
  expect(find('fern').alphaBlend).toBeUndefined()
  expect(message()).toMatch(/do not go with the new props/)
})

test('a change waits for a plant that is unmounted for a while', async () => {
  const { editor, setProps, find } = await openEditor()
  editor.execute(change(plant('fern'), { density: 7 }))
  await setProps({ ...MEADOW, layers: [] })
  await setProps(MEADOW)
  expect(find('fern').density).toBe(7)
})

const DAB = { at: [9, 9], radius: 3 }
const addBed = add({ ...layer('bed'), props: { areas: [] } })
const addReed = add({
  ...plant('reed'),
  layer: 'bed',
  props: { type: 'reed', population: { technique: 'grid' }, density: 2 },
})

async function openPaintedBed() {
  const page = await openEditor()
  page.editor.execute(addBed)
  page.editor.execute(addReed)
  page.terrain.paint({ ...DAB, target: 'bed' })
  return page
}

test('a new layer does not inherit the strokes of a removed one', async () => {
  const { editor, terrain } = await openPaintedBed()
  expect(terrain.plantsIn('reed', REGION).length).toBeGreaterThan(10)
  editor.execute(remove(layer('bed')))
  editor.execute(addBed)
  editor.execute(addReed)
  expect([terrain.plantsIn('reed', REGION), terrain.unappliedEdits()]).toEqual([[], []])
})

test('a new layer does not take a name that the edits prop still paints', async () => {
  const edits = (await openPaintedBed()).terrain.saveEdits()
  const { editor, terrain } = await openEditor({ ...MEADOW, edits })
  editor.execute(addBed)
  expect(names(terrain).at(-1)).toEqual(['bed2'])
})

test('a duplicate has the strokes of the layer and of its plants', async () => {
  const { editor, terrain } = await openPaintedBed()
  terrain.paint({ ...DAB, radius: 1, softness: 0, mode: 'erase', target: 'reed' })
  editor.execute(duplicate(layer('bed')))
  const distances = terrain.plantsIn('reed2', REGION).map(({ position: [x, , z] }) => Math.hypot(x - 9, z - 9))
  expect(distances.length).toBeGreaterThan(10)
  expect(distances.filter((distance) => distance < 0.9 || distance > 3)).toEqual([])
})

test('a plant can be added to a landscape with no layer, in one step', async () => {
  const { editor, terrain } = await openEditor({ height: 0, layers: [] })
  editor.execute(addReed)
  expect(names(terrain)).toEqual([['bed', 'reed']])
  editor.undo()
  expect(names(terrain)).toEqual([])
})

test('under the editor, strokes follow a plant whose default name shifts, and so does its duplicate', async () => {
  const rocks = [0, 0.001].map((density) => ({ type: 'rock', density: density + 1, scale: 1 + 1000 * density }))
  const on = (plants) => ({ ...MEADOW, layers: [{ name: 'yard', plants }] })
  const { editor, terrain, setProps } = await openEditor(on(rocks))
  const under = (name) => terrain.plantsIn(name, { minX: 0, maxX: 18, minZ: 0, maxZ: 18 }).length
  terrain.paint({ ...DAB, radius: 15, softness: 0, mode: 'erase', target: 'rock2' })
  await setProps(on(rocks.slice(1)))
  editor.execute(duplicate(plant('rock')))
  const [, name] = names(terrain)[0].slice(1)
  expect([under('rock'), under(name), terrain.plantsIn(name, REGION).length > 0]).toEqual([0, 0, true])
})
