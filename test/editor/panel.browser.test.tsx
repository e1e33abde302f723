import { screen } from '@testing-library/react'
import { Foliage, Terrain, TerrainLayer } from 'sward'
import { Brush, TerrainControls } from 'sward/editor'
import { expect, onTestFinished, test } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { fromAbove } from '../browser/keys'
import { drag } from '../editing/input'
import { mountTerrain } from '../support/mountTerrain'
import { choose, enter, field, press, shownIn, told, WAIT } from './panel'

/** Nothing is drawn, since these tests need no pixels. */
async function mountPanel(extra = null) {
  const view = await mountTerrain(
    <Terrain height={0} size={10} drawGround={false} workers={0}>
      <TerrainLayer name="yard">
        <Foliage name="stones" type="rock" density={2} population={{ technique: 'cluster' }} />
        <Foliage name="boulders" type="rock" />
      </TerrainLayer>
      <TerrainControls storageKey={null} />
      {extra}
    </Terrain>,
    fromAbove(8),
  )
  onTestFinished(() => expect([view.error, view.consoleErrors]).toEqual([undefined, []]))
  await field('stones.density')
  return { view, plants: () => view.terrain.toJSON().layers[0].plants }
}
const shown = (path) => expect.poll(() => shownIn(path), WAIT)
const undoKeys = () => userEvent.keyboard('{Control>}z{/Control}')

test('a box takes any valid value and shows all its digits, and a bad one gets a message and goes', async () => {
  const { plants } = await mountPanel()
  const box = await field('stones.density')
  for (const value of [0.04, 950.125, 0.000123456789]) {
    await userEvent.fill(box, String(value))
    await userEvent.tab()
    await shown('stones.density').toBe(String(value))
    expect([plants()[0].density, box.scrollWidth]).toEqual([value, box.clientWidth])
  }
  for (const [path, bad, message, kept] of [
    ['stones.density', -1, /density is -1/, '0.000123456789'],
    ['stones.density', '1,5', /"1,5" is not a number/, '0.000123456789'],
    ['wind.gusts', 3, /gusts is 3/, '0.8'],
    ['brush.radius (m)', 0, /radius is 0/, '2'],
    ['edit.look.tint', '#ff000080', /not a colour/, '#ffffff'],
  ]) {
    await enter(path, bad)
    await told(message)
    expect(shownIn(path)).toBe(kept)
  }
  await enter('edit.look.tint', 'red')
  await shown('edit.look.tint').toBe('#ff0000')
  expect(screen.queryByText(/Not changed/)).toBeNull()
})

test("Ctrl+Z undoes a slider's drag, a stroke and a typed value in turn, beside the app's own brush", async () => {
  const { view, plants } = await mountPanel(<Brush mode="raise" />)
  const state = () => [plants()[0].density, view.terrain.heightAt(0, 0)]
  const box = await field('stones.density')
  const slider = box.previousElementSibling.getBoundingClientRect()
  await drag([0.3, 0.5, 0.7, 0.9].map((share) => [slider.left + share * slider.width, slider.top + 12]))
  const [dragged] = state()
  expect(dragged).toBeGreaterThan(7)
  await drag([view.project([0, 0, 0])])
  await userEvent.fill(box, '3')
  await userEvent.keyboard('{Enter}')
  for (const expected of [
    [3, 1],
    [dragged, 1],
    [dragged, 0],
  ]) {
    expect(state()).toEqual(expected)
    await undoKeys()
  }
  expect(state()).toEqual([2, 0])
  await shown('stones.density').toBe('2')
})

test('a double click on remove removes one part, and a second click finds none selected', async () => {
  const { plants } = await mountPanel()
  await page.getByText('edit', { exact: true }).click()
  const remove = page.getByRole('button', { name: 'remove' })
  // Leva clips a folder while it slides open, and until then a button can move away between press and release.
  await expect.poll(() => remove.element().closest('[style*="overflow: hidden"]'), WAIT).toBeNull()
  await remove.dblClick({ delay: 60 })
  await shown('edit.selected').toBe('nothing')
  await press('remove')
  expect(plants().map(({ name }) => name)).toEqual(['boulders'])
  await press('undo the removal of stones')
  await shown('edit.selected').toBe('stones (plant)')
})

test('the brush paints the layer that was just added, and a copy that hides its original says so', async () => {
  const { view } = await mountPanel()
  const edits = []
  view.terrain.onEdit((edit) => edits.push(edit))
  await choose('brush.mode', 'add')
  await choose('edit.new.kind', 'layer')
  await press('add')
  await shown('brush.paints').toBe('layer (layer)')
  await drag([view.project([0, 0, 0])])
  expect(edits).toMatchObject([{ kind: 'layer', target: 'layer' }])

  await choose('edit.selected', 'yard (layer)')
  await shown('edit.selected').toBe('yard (layer)')
  await press('duplicate')
  await told(/"yard2" lies over "yard" and hides its plants/)
})
