import fc from 'fast-check'
import { Mesh } from 'three'
import { expect, test, vi } from 'vitest'
import { layerRows } from '../../src/editor/panel/layerRows'
import { lookRows, renderRows } from '../../src/editor/panel/lookRows'
import { facingRows, populationRows } from '../../src/editor/panel/placementRows'
import { add, change, duplicate, remove } from '../../src/editor/work/steps'
import { layer, MEADOW, openEditor, plant, REGION } from './support'

const names = (terrain) => terrain.toJSON().layers.map(({ name, plants }) => [name, ...plants.map((each) => each.name)])

test('layers and plants are added, duplicated and removed, and no other plant moves', async () => {
  const { editor, terrain, find } = await openEditor()
  const ferns = terrain.plantsIn('fern', REGION)
  editor.take(change(plant('grass'), { density: 2 }))
  editor.take(duplicate(layer('meadow')))
  editor.take(add({ ...plant('rock'), layer: 'road', props: { type: 'rock' } }))
  expect(names(terrain)).toEqual([
    ['meadow', 'grass', 'fern'],
    ['meadow2', 'grass2', 'fern2'],
    ['road', 'rock'],
  ])
  expect(find('grass2').density).toBe(2)

  editor.take(remove(layer('meadow2')), 'removal')
  editor.take(remove(plant('grass')), 'removal')
  expect(names(terrain)).toEqual([
    ['meadow', 'fern'],
    ['road', 'rock'],
  ])
  expect(terrain.plantsIn('fern', REGION)).toEqual(ferns)
  editor.takeBack()
  expect(find('grass').density).toBe(2)
})

test('a copy keeps a model and a function, and outlives its source', async () => {
  const own = { name: 'post', model: new Mesh(), density: 1, population: (x) => Number(x > 0) }
  const { editor, engine } = await openEditor({ height: 0, layers: [{ name: 'yard', plants: [own] }] })
  editor.take(duplicate(plant('post')))
  editor.take(remove(plant('post')))
  expect(engine.state.input.description.layers[0].plants).toEqual([{ ...own, name: 'post2' }])
})

test.for([
  ['grass', { alphaBlend: true, lighting: 'dynamic' }, /do not go together/],
  ['fern', { bestSided: true }, /bestSided/],
  ['grass', { variant: 'cards', billboard: true, crossed: true }, /billboard and crossed/],
  ['grass', { billboard: true }, /only cards use/],
  ['fern', { population: { technique: 'cluster', minClusterRadius: 9 } }, /minClusterRadius/],
  ['fern', { facing: { type: 'wall', minSlope: 170 } }, /minSlope/],
  ['fern', { tint: 'leafy' }, /not a colour/],
  ['fern', { density: -1 }, /density/],
])('%j is refused, and changes nothing', async ([name, props, cause]) => {
  const { editor, terrain, message } = await openEditor()
  const before = terrain.toJSON()
  expect(editor.take(change(plant(name), props))).toBe(false)
  expect(message()).toMatch(cause)
  expect(terrain.toJSON()).toEqual(before)
})

test('changes that new props contradict are set aside, and the props are shown', async () => {
  const { editor, setProps, find, message } = await openEditor()
  editor.take(change(plant('fern'), { alphaBlend: true }))
  await setProps({
    ...MEADOW,
    layers: [{ name: 'meadow', plants: [{ name: 'fern', type: 'fern', lighting: 'dynamic' }] }],
  })
  expect(find('fern').alphaBlend).toBeUndefined()
  expect(message()).toMatch(/do not go with the new props/)
})

test('a change waits for a plant that is unmounted for a while', async () => {
  const { editor, setProps, find } = await openEditor()
  editor.take(change(plant('fern'), { density: 7 }))
  await setProps({ ...MEADOW, layers: [] })
  await setProps(MEADOW)
  expect(find('fern').density).toBe(7)
})

test('any run of choices in the panel leaves a landscape that plants, and that the panel can show', async () => {
  const { editor, terrain } = await openEditor()
  const move = fc.tuple(fc.nat(), fc.nat(), fc.integer({ min: 0, max: 4 }))
  let accepted = 0
  fc.assert(
    fc.property(fc.array(move, { minLength: 25, maxLength: 25 }), (moves) => {
      editor.discard()
      for (const [which, row, stop] of moves) {
        const { layers } = terrain.toJSON()
        const part = [...layers[0].plants, ...layers][which % 4]
        const set = (props) => editor.take(change((part.plants ? layer : plant)(part.name), props)) && ++accepted
        const rows = part.plants
          ? layerRows(part, false, set)
          : [populationRows, facingRows, lookRows, renderRows].flatMap((of) => of(part, set))
        const control = rows.filter(Boolean)[row % rows.filter(Boolean).length]
        const { min, max, options, value } = control
        const next = {
          number: min + ((max - min) * stop) / 4,
          choice: options?.[stop % options.length],
          flag: !value,
          color: '#123456',
        }
        if (next[control.type] !== value) control.set(next[control.type])
      }
      for (const name of ['grass', 'fern']) terrain.plantsIn(name, { minX: 3, minZ: 3, maxX: 4, maxZ: 4 })
    }),
    { seed: 1, numRuns: 30 },
  )
  expect(accepted).toBeGreaterThan(400)
})

test("the scale's sliders leave a vertical scale as it is", () => {
  const set = vi.fn()
  const rows = lookRows({ name: 'fern', type: 'fern', scale: { horizontal: [1, 2], vertical: [3, 4] } }, set)
  rows.find((row) => row?.key === 'max scale').set(2.5)
  expect(set).toHaveBeenCalledWith({ scale: { horizontal: [1, 2.5], vertical: [3, 4] } })
})
