import { fireEvent, screen } from '@testing-library/react'
import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { TerrainControls } from 'sward/editor'
import { beforeEach, expect, test } from 'vitest'
import { page, userEvent } from 'vitest/browser'
import { around, BLUE_FLOOR, fromAbove, RED_GRASS } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'
import { choose, field, press, shownIn, told, WAIT } from './panel'

beforeEach(() => localStorage.clear())

async function importFile(button, contents) {
  await press(button)
  fireEvent.change(document.querySelector('input[type=file]'), { target: { files: [new File([contents], 'file')] } })
}

const scene = (
  <Terrain {...BLUE_FLOOR} size={20}>
    <Wind time={1} />
    <GrassLayer {...RED_GRASS} />
    <TerrainControls />
  </Terrain>
)
const plants = (view) => view.terrain.toJSON().layers.flatMap((layer) => layer.plants)

test('a plant is added and painted in the panel, comes back on a new terrain, and is discarded', async () => {
  const first = await mountTerrain(scene, fromAbove(12))
  await first.settle()
  await choose('edit.new.kind', 'rock')
  await press('add to base')
  await field('rock.density')
  await choose('edit.facing.grows on', 'wall')
  await expect.poll(() => plants(first)[1]).toMatchObject({ name: 'rock', type: 'rock', facing: { type: 'wall' } })
  await choose('brush.paints', 'grass (plant)')
  await expect.poll(() => shownIn('edit.selected'), WAIT).toBe('grass (plant)')
  await choose('brush.mode', 'erase')
  await expect.poll(() => first.state.gl.domElement.style.touchAction).toBe('none')
  await userEvent.click(page.elementLocator(first.state.gl.domElement))
  expect(first.terrain.plantsIn('grass', around(0.5))).toEqual([])
  await told(/[1-9].* plants held/)
  await told(/[1-9]\S* drawn, [1-9]\S* triangles/)
  const saved = first.terrain.toJSON()
  first.unmount()
  await expect.poll(() => localStorage.length, WAIT).toBe(1)
  await expect.poll(() => screen.queryByText('discard my changes'), WAIT).toBeNull()

  const second = await mountTerrain(scene, fromAbove(12))
  await told(/unsaved work is back/)
  expect(second.terrain.toJSON()).toEqual(saved)
  await press('discard my changes')
  expect(plants(second).length).toBe(1)
  expect(second.terrain.plantsIn('grass', around(0.5)).length).toBeGreaterThan(30)
  await expect.poll(() => localStorage.length).toBe(0)
  expect(second.consoleErrors).toEqual([])
})

test('an impossible mix and bad files get a message, and the terrain goes on as it was', async () => {
  const view = await mountTerrain(scene)
  const original = await view.settle()
  const bestSided = await field('edit.render mode.best side')
  fireEvent.click(bestSided)
  await told(/Not changed.*do not go together/)
  await expect.poll(() => bestSided.checked).toBe(false)

  await importFile('import edits', '<b>no</b>')
  await told(/Not imported.*not an edits file/)
  const junk = 'data:text/plain,junk'
  for (const [layer, cause] of [
    [{ map: junk }, /Not imported.*as an image/],
    [{ mask: junk }, /Not imported.*mask/],
    [{ plants: [{ src: junk }, { src: `${junk}2` }] }, /Not imported.*glTF/],
  ]) {
    await importFile('import JSON', JSON.stringify({ height: 0, size: 20, layers: [layer] }))
    await told(cause)
    expect((await view.settle()).difference(original)).toBe(0)
  }
  expect(view.error).toBeUndefined()

  await importFile('import JSON', '{ "height": 0 }')
  await told('undo the import of JSON')
  expect((await view.settle()).share(isRed)).toBe(0)
  await press('discard my changes')
})

test("the density field shows on the ground where the plant grows, and goes when it's switched off", async () => {
  const view = await mountTerrain(
    <Terrain height={0} size={20}>
      <Foliage type="rock" population={(x) => Number(x > 0)} fadeDistance={1} />
      <TerrainControls storageKey={null} />
    </Terrain>,
    fromAbove(12),
  )
  const plain = await view.settle()
  const gap = (picture) => {
    const colorAt = (x) => picture.pixels()[64 * 128 + x].color
    return Math.hypot(...colorAt(32).map((part, index) => part - colorAt(96)[index]))
  }
  fireEvent.click(await field('edit.show field'))
  await expect.poll(async () => gap(await view.settle()), WAIT).toBeGreaterThan(gap(plain) + 60)
  fireEvent.click(await field('edit.show field'))
  await expect.poll(async () => (await view.settle()).difference(plain), WAIT).toBe(0)
  expect([view.consoleErrors, localStorage.length]).toEqual([[], 0])
})
