import { screen } from '@testing-library/react'
import { levaStore } from 'leva'
import { Foliage, GrassLayer, Terrain, Wind } from 'sward'
import { TerrainControls } from 'sward/editor'
import { expect, test } from 'vitest'
import { enter, shownIn, WAIT } from '../editor/panel'
import { mountTerrain } from '../support/mountTerrain'
import { isRed } from '../support/Picture'
import { around, BLUE_FLOOR, RED_GRASS } from './keys'

const shown = (path: string) => expect.poll(() => Number(shownIn(path)), WAIT)

const scene = (grass = {}, hasControls = true) => (
  <Terrain {...BLUE_FLOOR}>
    <Wind time={1} direction={[0, 1]} />
    <GrassLayer {...RED_GRASS} {...grass} />
    {hasControls && <TerrainControls storageKey={null} />}
  </Terrain>
)

test('sliders change the picture live, with no rebuild and no shader compile', async () => {
  const view = await mountTerrain(scene())
  const original = await view.settle()
  await shown('grass.density').toBe(60)
  await shown('wind.direction').toBe(90)
  const { tilesBuilt } = view.terrain.stats()
  const { links } = view.gl.read()
  expect(view.draw().difference(original)).toBe(0)

  for (const [path, value] of [
    ['grass.density', 30],
    ['grass.fadeDistance', 12],
    ['wind.strength', 1.5],
    ['wind.direction', -45],
    ['wind.gusts', 0],
    ['wind.speed', 9],
  ]) {
    const before = view.draw()
    await enter(path, value)
    const after = view.draw()
    if (path !== 'wind.speed') expect(after.difference(before), path).toBeGreaterThan(0)
    expect(after.share(isRed, { top: 0.6 })).toBeGreaterThan(0.15)
    await shown(path).toBe(value)
  }
  await view.settle()
  expect([view.terrain.stats().tilesBuilt, view.gl.read().links]).toEqual([tilesBuilt, links])

  await view.update(scene({}, false))
  expect((await view.settle()).difference(original)).toBe(0)
  await expect.poll(() => levaStore.getVisiblePaths()).toEqual([])
})

test('a slider keeps its value through renders, and follows its prop when that changes', async () => {
  const view = await mountTerrain(scene())
  const grass = () => view.terrain.toJSON().layers[0].plants[0]
  await shown('grass.density').toBe(60)
  await enter('grass.density', 20)
  await enter('grass.fadeDistance', 10)
  await view.update(scene({ color: 'lime' }))
  expect(grass()).toMatchObject({ density: 20, fadeDistance: 10 })

  await view.update(scene({ density: 900 }))
  await shown('grass.density').toBe(900)
  expect(grass()).toMatchObject({ density: 900, fadeDistance: 10 })
  await view.update(scene())
  await shown('grass.density').toBe(60)
  expect(view.consoleErrors).toEqual([])
})

test('a sparse density shows all its digits', async () => {
  await mountTerrain(scene({ name: 'sparse', density: 0.0025 }))
  await shown('sparse.density').toBe(0.0025)
})

test('every plant has a folder of its own, whatever its name', async () => {
  const names = ['a.b', 'a․b', 'a', 'wind', '__proto__', 'constructor', `it's "tall" [1]\\`, '<b>é</b>', '7']
  const view = await mountTerrain(
    <Terrain height={0} size={4} drawGround={false}>
      {names.map((name, index) => (
        <Foliage key={name} name={name} type="rock" density={index + 1} />
      ))}
      <TerrainControls folder="island" storageKey={null} />
    </Terrain>,
  )
  const paths = () => levaStore.getVisiblePaths().filter((path) => /^island\.[^.]+\.density$/.test(path))
  await expect.poll(() => paths().length).toBe(names.length)
  for (const [index, path] of paths().entries()) {
    await shown(path).toBe(index + 1)
    await enter(path, (index + 1) * 2)
  }
  expect(view.terrain.toJSON().layers[0].plants).toMatchObject(
    names.map((name, index) => ({ name, density: (index + 1) * 2 })),
  )
  expect(screen.getAllByText('<b>é</b>')).not.toEqual([])
  expect(view.consoleErrors).toEqual([])
})

test("the density slider scales a noise population's peak", async () => {
  const view = await mountTerrain(
    scene({ density: undefined, population: { technique: 'noise', base: -10, amplitude: 50, frequency: 0.5 } }),
  )
  const count = () => view.terrain.plantsIn('grass', around(8)).length
  await shown('grass.density').toBe(40)
  const before = count()
  await enter('grass.density', 0)
  expect(count()).toBe(0)
  await view.settle()
  await enter('grass.density', 20)
  expect(count() / before).toBeCloseTo(0.5, 1)
})
