import { beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { encodeEdits } from '../../src/core/edits/editsFile'
import { importLandscape } from '../../src/editor/files/importing'
import { WIND } from '../../src/editor/state/Draft'
import { change, duplicate } from '../../src/editor/state/commands'
import released from './savedByFirstRelease.json'
import { fakeStorage, MEADOW, openEditor, plant } from './support'

let storage
beforeEach(() => void (storage = fakeStorage()))

const RAISE = { mode: 'raise', at: [5, 5], radius: 3 }
const load = (description = MEADOW, key = 'page') => openEditor(description, key)
const others = ({ autosave }) => autosave.state.getState().others

async function work() {
  const page = await load()
  page.editor.execute(change(plant('grass'), { density: 2 }))
  page.editor.execute(duplicate(plant('fern')))
  page.terrain.paint(RAISE)
  page.terrain.paint({ target: 'fern2', at: [0, 9], radius: 3 })
  page.terrain.paint({ target: 'fern', at: [0, 9], radius: 3 })
  page.terrain.undo()
  page.autosave.flush()
  return page
}

test('nothing is stored until something is changed', async () => {
  ;(await load()).autosave.flush()
  expect(storage.length).toBe(0)
})

test('changes and strokes come back, say so, and can be discarded', async () => {
  const original = (await load()).terrain.toJSON()
  const saved = (await work()).terrain.toJSON()
  const page = await load()
  expect(page.terrain.toJSON()).toEqual(saved)
  expect(page.message()).toMatch(/unsaved work is back/)
  expect((await load(MEADOW, 'another key')).terrain.toJSON()).toEqual(original)
  page.editor.discard()
  page.autosave.flush()
  expect(page.terrain.toJSON()).toEqual(original)
  expect(storage.length).toBe(0)
  page.editor.undo()
  expect(page.terrain.toJSON()).toEqual(saved)
})

test('an import comes back', async () => {
  const first = await load()
  await importLandscape(first.editor, new Blob(['{"height": 7, "layers": [{"plants": [{"type": "reed"}]}]}']))
  first.autosave.flush()
  expect((await load()).terrain.toJSON()).toEqual(first.terrain.toJSON())
})

test('work comes back when the last child has mounted', async () => {
  await work()
  const page = await load({ ...MEADOW, layers: [] })
  await page.setProps(MEADOW)
  expect(page.find('grass').density).toBe(2)
  expect(others(page)).toEqual([])
})

test('a stroke is not doubled by an app that paints it at each start, or hands it back as edits', async () => {
  const { terrain } = await work()
  const painting = await load()
  painting.terrain.paint(RAISE)
  expect(painting.terrain.heightAt(5, 5)).toBe(terrain.heightAt(5, 5))
  const saving = await load({ ...MEADOW, edits: terrain.saveEdits() })
  expect(saving.find('grass').density).toBe(2)
  expect(saving.terrain.saveEdits()).toEqual(terrain.saveEdits())
})

test.for([
  { ...MEADOW, seed: 4 },
  {
    ...MEADOW,
    layers: [{ ...MEADOW.layers[0], plants: [{ kind: 'grass', density: 5 }, { type: 'fern' }, { type: 'rock' }] }],
  },
  {
    ...MEADOW,
    layers: [{ ...MEADOW.layers[0], plants: [{ kind: 'grass', density: 9 }, { type: 'fern' }] }, MEADOW.layers[1]],
  },
])('work from other props (%#) is offered, and neither applied nor overwritten', async (description) => {
  await work()
  const page = await load(description)
  expect([page.find('fern2'), page.terrain.heightAt(5, 5)]).toEqual([undefined, 0])
  page.editor.execute(change(plant('fern'), { density: 3 }))
  page.autosave.flush()
  expect(storage.length).toBe(2)
  await page.autosave.restore(others(page)[0])
  expect(page.find('grass').density).toBe(2)
  expect(others(page)[0].document.draft.changes).toMatchObject([{ name: 'fern', value: 3 }])
})

/** Serves an empty file of edits at any URL, once `arrive` has been called. */
function serveEdits() {
  let arrive
  const arrival = new Promise((resolve) => (arrive = resolve))
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation(() => arrival.then(() => new Response(encodeEdits([]))))
  onTestFinished(() => spy.mockRestore())
  return arrive
}

/** As a canvas would, when the files are there. */
async function loaded(page) {
  await vi.waitUntil(() => page.editor.terrain.current().loading === 0, { interval: 1 })
  page.editor.terrain.shown.setState({})
  await new Promise((resolve) => setImmediate(resolve))
  return page
}

test.for(['/b.swed', undefined])(
  'strokes that the edits prop %s replaces come back on their own file',
  async (edits) => {
    serveEdits()()
    const open = async (edits) => loaded(await load({ ...MEADOW, edits }))
    const page = await open('/a.swed')
    page.terrain.paint(RAISE)
    await page.setProps({ ...MEADOW, edits })
    await loaded(page)
    page.autosave.flush()
    expect(page.message()).toMatch(/took the place of your strokes/)
    expect((await open(edits)).terrain.heightAt(5, 5)).toBe(0)
    expect((await open('/a.swed')).terrain.heightAt(5, 5)).toBe(1)
  },
)

test('a change that is made while the edits load is saved, unasked, when they have', async () => {
  const arrive = serveEdits()
  const page = await load({ ...MEADOW, edits: '/a.swed' })
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  page.editor.execute(change(WIND, { strength: 2 }))
  vi.runAllTimers()
  arrive()
  await loaded(page)
  vi.runAllTimers()
  expect(storage.length).toBe(1)
})

test('two tabs do not overwrite each other', async () => {
  const tabs = [await work(), await load()]
  for (const [index, { editor, autosave }] of tabs.entries()) {
    editor.execute(change(plant('fern'), { density: 100 + index }))
    autosave.flush()
  }
  expect([...storage.items.values()].map((text) => text.match(/"value":(10\d)/)[1])).toEqual(['100', '101'])
})

test.for([
  ['discards', (editor) => editor.discard()],
  ['changes', (editor) => editor.execute(change(plant('grass'), { density: 3 }))],
])("a second tab that %s the work leaves the first tab's saved", async ([, act]) => {
  const first = await work()
  const second = await load()
  act(second.editor)
  second.autosave.flush()
  first.autosave.followOtherTab({ key: null })
  const densities = [...storage.items.values()].map((text) => JSON.parse(text).draft.changes[0].value)
  expect(densities).toContain(2)

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 1000 })
  onTestFinished(() => void vi.useRealTimers())
  first.autosave.leave()
  expect((await load()).terrain.toJSON()).toEqual(first.terrain.toJSON())
})

test('a second tab that only looks leaves one copy of the work', async () => {
  const first = await work()
  ;(await load()).autosave.leave()
  first.autosave.followOtherTab({ key: null })
  expect([storage.length, others(first)]).toEqual([1, []])
})

test('restoring and deleting other work can be undone, and neither document is lost', async () => {
  await work()
  const page = await load({ ...MEADOW, seed: 4 })
  page.editor.execute(change(plant('grass'), { density: 3 }))
  const densities = () => [
    page.find('grass').density,
    ...others(page).map((other) => other.document.draft.changes[0].value),
  ]
  await page.autosave.restore(others(page)[0])
  expect(densities()).toEqual([2, 3])
  page.autosave.delete(others(page)[0])
  expect(densities()).toEqual([2])
  page.editor.undo()
  expect(densities()).toEqual([2, 3])
  page.editor.undo()
  page.autosave.flush()
  expect([densities(), storage.length]).toEqual([[3, 2], 2])
})

test.for(released.cases)('work that release 0.1.0 saved (%#) opens with the same plants', async (saved) => {
  for (const [key, text] of Object.entries(saved.storage)) storage.setItem(key, text)
  const { editor, terrain, autosave } = await load(released.props)
  const plantsOf = (terrain) =>
    terrain
      .toJSON()
      .layers.flatMap(({ plants }) => plants)
      .map(({ name }) =>
        terrain.plantsIn(name, released.region).map(({ position }) => position.map((x) => x.toFixed(3)).join(' ')),
      )
  expect(plantsOf(terrain)).toEqual(Object.values(saved.plants))
  expect(editor.terrain.input().wind).toEqual({ strength: 1.5 })
  editor.execute(change(WIND, { strength: 1 }))
  autosave.flush()
  expect(plantsOf((await load(released.props)).terrain)).toEqual(Object.values(saved.plants))
})

test.for([
  (text) => text.slice(0, -9),
  (text) => text.replace('"version":1', '"version":2'),
  (text) => text.replace('"added":[', '"added":[null,'),
  (text) => text.replace('base64,', 'base64,AAAA'),
  (text) => text.replace('"value":2', '"value":"dense"'),
])('damaged work (%#) is reported and left alone', async (damage) => {
  await work()
  const [[slot, text]] = storage.items
  storage.setItem(slot, damage(text))
  const page = await load()
  expect([page.find('grass').density, others(page).length]).toEqual([5, 1])
  page.editor.execute(change(plant('fern'), { density: 3 }))
  page.autosave.flush()
  expect(storage.getItem(slot)).toBe(damage(text))
})

test.for([
  ['QuotaExceededError', /full/],
  ['SecurityError', /blocked/],
])('%s is reported once there is work, which goes on', async ([name, cause]) => {
  const refuse = () => {
    throw new DOMException('', name)
  }
  const spy = vi.spyOn(storage, 'setItem').mockImplementation(refuse)
  if (name === 'SecurityError') Object.defineProperty(storage, 'length', { get: refuse })
  expect((await load()).autosave.flush()).toBe(true)
  const { autosave, find } = await work()
  expect(autosave.state.getState().problem).toMatch(cause)
  expect(find('grass').density).toBe(2)
  spy.mockRestore()
  expect(autosave.flush()).toBe(true)
})
