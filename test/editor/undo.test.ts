import fc from 'fast-check'
import { createLandscape } from 'sward/core'
import { expect, test } from 'vitest'
import { importEdits } from '../../src/editor/files/importing'
import { add, change, duplicate, remove } from '../../src/editor/state/commands'
import { layer, MEADOW, openEditor, plant } from './support'

const RAISE = { mode: 'raise', at: [5, 5], radius: 3 }

test('after any run of settings, strokes, removals and discards, undo and redo pass through the same landscapes', async () => {
  const step = fc.tuple(fc.integer({ min: 0, max: 10 }), fc.nat(99))
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 30 }), async (steps) => {
      const { editor, terrain, message } = await openEditor()
      const states = [terrain.toJSON()]
      let at = 0
      for (const [index, [kind, pick]] of steps.entries()) {
        const parts = states[at].layers.flatMap(({ name, plants }) => [
          layer(name),
          ...plants.map((each) => plant(each.name)),
        ])
        const part = parts[pick % parts.length]
        const before = editor.document
        if (kind >= 7) {
          at = kind === 10 ? Math.min(at + 1, states.length - 1) : Math.max(at - 1, 0)
          editor[kind === 10 ? 'redo' : 'undo']()
          expect(terrain.toJSON()).toEqual(states[at])
          continue
        }
        if (kind === 0) terrain.paint(RAISE)
        else if (kind === 1) editor.execute(add({ ...layer('bed'), props: { areas: [] } }))
        else if (kind === 2) editor.discard()
        else if (!part) continue
        else if (kind === 3) terrain.paint({ target: part.name, at: [pick % 3, 0], radius: 2 })
        else if (kind === 4)
          editor.execute(change(part, part.kind === 'plant' ? { density: 6 + index } : { color: index }))
        else editor.execute((kind === 5 ? duplicate : remove)(part))
        expect([
          message(),
          kind === 2 || editor.document.draft !== before.draft || editor.document.strokes !== before.strokes,
        ]).toEqual([undefined, true])
        states.splice(++at, Infinity, terrain.toJSON())
      }
      while (at > 0) {
        editor.undo()
        expect(terrain.toJSON()).toEqual(states[--at])
      }
      expect(editor.canUndo()).toBe(false)
    }),
    { seed: 1, numRuns: 25 },
  )
})

test("the undo of a stroke reaches onEdit, even after a discard's undo has reloaded the edits", async () => {
  const { editor, terrain } = await openEditor()
  const replica = createLandscape(MEADOW)
  terrain.onEdit((edit) => replica.applyEdit(edit))
  terrain.paint(RAISE)
  editor.discard()
  editor.undo()
  editor.undo()
  expect([terrain.heightAt(5, 5), replica.heightAt(5, 5)]).toEqual([0, 0])
  editor.redo()
  expect([terrain.heightAt(5, 5), replica.heightAt(5, 5)]).toEqual([1, 1])
})

test("the history follows the handle's own undo and redo", async () => {
  const { editor, terrain, find } = await openEditor()
  const state = () => [terrain.heightAt(5, 5), find('grass').density]
  terrain.paint(RAISE)
  editor.execute(change(plant('grass'), { density: 2 }))
  terrain.undo()
  editor.undo()
  expect([state(), editor.canUndo()]).toEqual([[0, 5], false])
  editor.redo()
  terrain.redo()
  expect([state(), editor.canRedo()]).toEqual([[1, 2], false])
})

test('a drag is one step, and a value that is refused or unchanged is none', async () => {
  const { editor, find } = await openEditor()
  for (const drag of [[6, 7, -1, 8], [9, 10], [10]]) {
    editor.beginInput('row', {})
    for (const density of drag) editor.execute(change(plant('grass'), { density }))
  }
  editor.undo()
  expect(find('grass').density).toBe(8)
  editor.undo()
  expect([find('grass').density, editor.canUndo()]).toEqual([5, false])
})

test('an import stays undoable after later steps', async () => {
  const { editor, terrain } = await openEditor()
  terrain.paint(RAISE)
  const before = terrain.toJSON()
  await importEdits(editor, new Blob([createLandscape(MEADOW).saveEdits()]))
  terrain.paint({ ...RAISE, radius: 5 })
  editor.undo()
  editor.undo()
  expect(terrain.toJSON()).toEqual(before)
})

test('undo does not bring back a change that a new prop has taken over from', async () => {
  const { editor, setProps, find } = await openEditor()
  for (const density of [2, 3]) editor.execute(change(plant('grass'), { density }))
  await setProps({ ...MEADOW, layers: [{ name: 'meadow', plants: [{ kind: 'grass', name: 'grass', density: 9 }] }] })
  editor.undo()
  expect(find('grass').density).toBe(9)
})
