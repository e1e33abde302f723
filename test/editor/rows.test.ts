import fc from 'fast-check'
import { Mesh } from 'three'
import { expect, test } from 'vitest'
import { followRows } from '../../src/editor/panel/followRows'
import { layerRows } from '../../src/editor/panel/layerRows'
import { lookRows, renderRows } from '../../src/editor/panel/lookRows'
import { partsOf, subjectOf } from '../../src/editor/panel/parts'
import { facingRows, populationRows } from '../../src/editor/panel/placementRows'
import { plantRows, windRows } from '../../src/editor/panel/quickRows'
import { WIND } from '../../src/editor/state/Draft'
import { fakeStorage, MEADOW, openEditor } from './support'

/** The rows that the panel would show for a part, or for the wind. */
function rowsOf(editor, name) {
  const { description, wind } = editor.terrain.input()
  if (name === 'wind') return windRows(subjectOf(editor, WIND, wind))
  const { target, layer, plant } = partsOf(description.layers).find((part) => part.target.name === name)
  const subject = subjectOf(editor, target, plant ?? layer)
  const sections = plant ? [plantRows, populationRows, facingRows, lookRows, renderRows] : [layerRows]
  return sections.flatMap((rows) => rows(subject, false)).filter(Boolean)
}
const rowOf = (editor, name, key) => rowsOf(editor, name).find((row) => row.key === key)
const withPlant = (plant) => ({ ...MEADOW, layers: [{ name: 'meadow', plants: [{ name: 'own', ...plant }] }] })

test('any value in any row is either in force and shown as typed, or refused with a message', async () => {
  const { editor, terrain, message } = await openEditor()
  const typed = fc.constantFrom(-1, 0, 0.04, 0.123456789, 0.5, 1, 2.5, 17, 179, 5000, 1e9)
  const move = fc.tuple(fc.constantFrom('wind', 'grass', 'fern', 'meadow', 'road'), fc.nat(), fc.nat(), typed)
  const counts = { accepted: 0, refused: 0 }
  fc.assert(
    fc.property(fc.array(move, { minLength: 25, maxLength: 25 }), (moves) => {
      editor.discard()
      for (const [name, index, option, number] of moves) {
        const rows = rowsOf(editor, name)
        const { type, key, value, options, set } = rows[index % rows.length]
        const next = { number, choice: options?.[option % options.length], flag: !value, color: '#123456' }[type]
        // A direction is shown from −180 to 180.
        if (next === value || (key === 'direction' && next > 180)) continue
        editor.beginInput()
        const isAccepted = set(next)
        counts[isAccepted ? 'accepted' : 'refused']++
        const shown = rowOf(editor, name, key)
        if (!isAccepted) expect([shown.value, message()], key).toEqual([value, expect.stringMatching(/^Not changed/)])
        else if (type === 'number') expect(shown.text, key).toBe(String(next))
        else expect(shown.value, key).toBe(next)
      }
      for (const name of ['grass', 'fern']) terrain.plantsIn(name, { minX: 3, minZ: 3, maxX: 3.1, maxZ: 3.1 })
    }),
    { seed: 1, numRuns: 40 },
  )
  expect(Math.min(counts.accepted, counts.refused)).toBeGreaterThan(100)
})

test('a smallest radius above the largest takes the largest along', async () => {
  const { editor, find } = await openEditor()
  rowOf(editor, 'fern', 'r min (m)').set(5)
  rowOf(editor, 'fern', 'r max (m)').set(8)
  expect(find('fern').population).toMatchObject({ minClusterRadius: 5, maxClusterRadius: 8 })
})

const PATH = {
  name: 'own',
  color: 'tan',
  areas: [
    {
      path: [
        [0, 0],
        [9, 9],
      ],
      width: 2,
    },
  ],
  rule: { slope: [0, 9] },
}
test.for([
  ['lies', 'everywhere', { ...MEADOW, layers: [PATH] }],
  ['preset', 'sand', { ...MEADOW, layers: [{ ...PATH, preset: 'mud' }] }],
  ['coloured', false, { ...MEADOW, layers: [PATH] }],
  ['technique', 'grid', withPlant({ type: 'rock', population: () => 1 })],
  ['technique', 'noise', withPlant({ type: 'rock', population: { technique: 'points', points: [[1, 2]] } })],
  ['grows on', 'ground', withPlant({ type: 'rock', facing: { type: 'wall', minSlope: 80 } })],
  ['type', 'fern', withPlant({ model: new Mesh(), modelScale: 2 })],
  ['drawn as', 'blades', withPlant({ kind: 'grass', variant: 'cards', crossed: true, density: 3 })],
  ['preset', 'lawn', withPlant({ kind: 'grass', color: 'red' })],
])('"%s" set to %s and back loses nothing', async ([key, other, description]) => {
  const { editor } = await openEditor(description)
  const before = editor.terrain.input().description
  const { value } = rowOf(editor, 'own', key)
  expect(rowOf(editor, 'own', key).set(other)).toBe(true)
  const row = rowOf(editor, 'own', key)
  expect([row.value, row.options ?? [value]]).toEqual([other, expect.arrayContaining([value])])
  row.set(value)
  expect(editor.terrain.input().description).toEqual(before)
})

test("after a reload, a slider still reaches the prop's value and the default", async () => {
  fakeStorage()
  const first = await openEditor(MEADOW, 'page')
  rowOf(first.editor, 'grass', 'density').set(0.5)
  first.autosave.flush()
  const { value, range } = rowOf((await openEditor(MEADOW, 'page')).editor, 'grass', 'density')
  expect([value, range[0], range[1] > 140]).toEqual([0.5, 0, true])
})

test.for([undefined, 30])('noise with the limit %s keeps its shape through a density of 0', async (maxDensity) => {
  const population = { technique: 'noise', base: -10, amplitude: 50, frequency: 0.5, maxDensity }
  const { editor, find } = await openEditor(withPlant({ kind: 'grass', population }))
  const { value } = rowOf(editor, 'own', 'density')
  rowOf(editor, 'own', 'density').set(0)
  expect(rowOf(editor, 'own', 'density').text).toBe('0')
  rowOf(editor, 'own', 'density').set(value / 2)
  expect(find('own').population).toEqual({ ...population, base: -5, amplitude: 25, maxDensity: maxDensity && 15 })
})

test('a range, a gradient and an open end are not shown as one plain value', async () => {
  const plants = [{ type: 'fern', tilt: [0.2, 0.6], tint: ['red', 'blue'] }]
  const { editor } = await openEditor({ ...MEADOW, layers: [{ name: 'hill', rule: { slope: [0, 9] }, plants }] })
  const texts = [
    ['fern', 'tilt'],
    ['fern', 'tint'],
    ['hill', 'max height'],
  ].map((at) => rowOf(editor, ...at).text)
  expect(texts).toEqual(['0.2 to 0.6', 'a gradient', 'Infinity'])
})

test('a rule gains hollows, a side and shelter from the panel, and an aspect may wrap past north', async () => {
  const { editor } = await openEditor({ ...MEADOW, layers: [{ name: 'hill', rule: { height: [0, 9] } }] })
  for (const [row, value] of Object.entries({ 'max curvature': -1, 'aspect from': 315, 'aspect to': 45, shelter: 3 }))
    rowOf(editor, 'hill', row).set(value)
  const { rule } = editor.terrain.input().description.layers.find(({ name }) => name === 'hill')
  expect(rule).toEqual({ height: [0, 9], curvature: [-Infinity, -1], aspect: [315, 45], shelter: 3 })
})

test('a glow is set from the panel, and a bright one is shown as its numbers', async () => {
  const { editor, find } = await openEditor(withPlant({ type: 'fern', emissive: [4, 2, 0] }))
  expect(rowOf(editor, 'own', 'emissive').text).toBe('4, 2, 0')
  expect(rowOf(editor, 'own', 'emissive').set('leafy')).toBe(false)
  rowOf(editor, 'own', 'emissive').set('teal')
  rowOf(editor, 'own', 'glow').set(3)
  expect(find('own')).toMatchObject({ emissive: 'teal', emissiveIntensity: 3 })
})

test("the scale's rows leave a vertical scale as it is", async () => {
  const { editor, find } = await openEditor(
    withPlant({ type: 'fern', scale: { horizontal: [1, 2], vertical: [3, 4] } }),
  )
  rowOf(editor, 'own', 'max scale').set(2.5)
  expect(find('own').scale).toEqual({ horizontal: [1, 2.5], vertical: [3, 4] })
})

test('a plant is kept near another by two rows, a circle is refused, and choosing nothing leaves no rule', async () => {
  const { editor, message } = await openEditor()
  const plantOf = (name) => partsOf(editor.terrain.input().description.layers).find((part) => part.target.name === name)
  const row = (name, key) => {
    const { target, plant } = plantOf(name)
    return followRows(subjectOf(editor, target, plant), ['fern']).find((each) => each && each.key === key)
  }
  row('grass', 'near').set('fern')
  row('grass', 'to (m)').set(1.5)
  expect(plantOf('grass').plant.rule).toEqual({ near: { of: 'fern', distance: [0, 1.5] } })
  expect([row('fern', 'under').set('fern'), message()]).toEqual([false, expect.stringContaining('circle')])
  row('grass', 'near').set('nothing')
  expect(plantOf('grass').plant.rule).toBeUndefined()
})
