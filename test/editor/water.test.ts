import { expect, test } from 'vitest'
import { exportJsx } from '../../src/editor/files/exporting'
import { layerRows } from '../../src/editor/panel/layerRows'
import { subjectOf } from '../../src/editor/panel/parts'
import { waterRows } from '../../src/editor/panel/waterRows'
import { add, remove } from '../../src/editor/state/commands'
import { layer, openEditor } from './support'

const LAKE = { kind: 'water', name: 'lake' } as const
const VALLEY = {
  hills: { height: 30 },
  water: [{ areas: [{ center: [0, 0], radius: 12 }] }],
  layers: [
    {
      name: 'road',
      areas: [
        {
          path: [
            [40, 0],
            [40, 200],
          ],
          width: 4,
        },
      ],
    },
  ],
}

test("a water's rows show what is in force, change it, and refuse what is wrong", async () => {
  const { editor, terrain, message } = await openEditor(VALLEY)
  const row = (key) => {
    const [water] = editor.terrain.input().description.water
    return waterRows(subjectOf(editor, LAKE, water), editor.terrain.waterPlan(), 0).find(
      (each) => each && each.key === key,
    )
  }
  expect([row('level').value, row('depth').value]).toEqual([terrain.waterAt(0, 0).level, 2])
  row('level').set(-3)
  expect(terrain.waterAt(0, 0).level).toBe(-3)
  expect(row('clarity').set(-1)).toBe(false)
  expect(message()).toMatch(/lake's clarity is -1/)
  expect(row('colour').set('wet')).toBe(false)

  editor.execute(remove(LAKE))
  expect(terrain.waterAt(0, 0)).toBeUndefined()
  editor.execute(add({ kind: 'water', name: 'sea', props: { level: 1 } }))
  expect(terrain.toJSON().water).toEqual([{ name: 'sea', level: 1 }])
  await expect.poll(() => editor.terrain.current().loading).toBe(0)
  expect(exportJsx(editor.terrain).text).toContain('<Water level={1} name="sea" />')
})

test('a path is graded from its layer', async () => {
  const { editor, terrain } = await openEditor(VALLEY)
  const row = (key) => {
    const [road] = editor.terrain.input().description.layers
    return layerRows(subjectOf(editor, layer('road'), road)).find((each) => each && each.key === key)
  }
  const rise = () => Math.abs(terrain.heightAt(40, 120) - terrain.heightAt(40, 60))
  expect(rise()).toBeGreaterThan(0.5)
  row('graded').set(true)
  row('max grade').set(0)
  expect(rise()).toBeLessThan(1e-3)
})
