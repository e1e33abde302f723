import { fireEvent } from '@testing-library/react'
import fc from 'fast-check'
import { Foliage, GrassLayer, Terrain, TerrainLayer } from 'sward'
import { TerrainControls } from 'sward/editor'
import { expect, test, vi } from 'vitest'
import { withDefaults } from '../../src/core/description/defaults'
import { sameData } from '../../src/core/sameData'
import { useTerrainAccess } from '../../src/editor/TerrainAccess'
import { fromAbove } from '../browser/keys'
import { drag } from '../editing/input'
import { mountTerrain } from '../support/mountTerrain'
import { choose, enter, field, shownIn, WAIT } from './panel'

const STEPS = 120
const TYPED = ['-3', '0', '0.04', '0.0625', '1', '5', '8', '77.125', '1e9', 'many', '']
const COLORS = ['#123456', 'olive', '#12', 'leafy']

/** What some of the inputs must show, worked out from the landscape and not from the panel's rows. */
function expectedInputs({ layers, wind }, selected) {
  const plants = layers.flatMap((layer) => layer.plants.map(withDefaults))
  const expected = {
    'wind.strength': wind.strength ?? 0.5,
    'wind.gusts': wind.gusts ?? 0.8,
    'wind.speed': wind.speed ?? 5,
  }
  for (const { name, density, population, fadeDistance } of plants) {
    if (population.technique !== 'noise') expected[`${name}.density`] = density
    expected[`${name}.fadeDistance`] = fadeDistance
  }
  const plant = plants.find(({ name }) => selected === `${name} (plant)`)
  const layer = layers.find(({ name }) => selected === `${name} (layer)`)
  const own = {
    'population.technique': plant?.population.technique,
    'population.r min (m)': plant?.population.minClusterRadius,
    'population.r max (m)': plant?.population.maxClusterRadius,
    'population.falloff': plant?.population.falloff,
    'population.jitter': plant?.population.jitter,
    'population.frequency': plant?.population.frequency,
    'population.spacing': plant?.minSpacing,
    'population.threshold': plant?.threshold,
    'facing.grows on': plant?.facing.type,
    'facing.min slope': plant?.facing.minSlope,
    'facing.max slope': plant?.facing.maxSlope,
    'look.type': plant?.type,
    'look.height': plant?.height,
    'look.width': plant?.width,
    'look.patches': plant?.patchiness,
    'look.root': plant?.color?.replace('olive', '#808000'),
    'look.min scale': plant?.scale[0],
    'look.max scale': plant?.scale[1],
    'render mode.lighting': plant?.lighting,
    'render mode.blended': plant?.alphaBlend,
    'render mode.best side': plant?.bestSided,
    'layer.coloured': layer && layer.color !== undefined,
    'layer.colour': layer?.color?.replace('olive', '#808000'),
    'layer.min slope': layer?.rule?.slope?.[0],
    'layer.max slope': layer?.rule?.slope?.[1],
  }
  for (const [path, value] of Object.entries(own)) if (value !== undefined) expected[`edit.${path}`] = value
  return expected
}

function disagreements(landscape) {
  const agrees = (shown, value) =>
    typeof value === 'number' ? Math.abs(parseFloat(shown) - value) <= 1e-5 * Math.abs(value) : shown === value
  return Object.entries(expectedInputs(landscape, shownIn('edit.selected')))
    .filter(([path, value]) => !agrees(shownIn(path), value))
    .map(([path, value]) => `${path} shows ${shownIn(path)} for ${value}`)
}

const inputs = (selector) =>
  [...document.querySelectorAll(`#leva__root ${selector}`)].filter(
    ({ id, ariaLabel, nextElementSibling }) =>
      !/^(brush|edit\.(new|selected|show))/.test(ariaLabel ? nextElementSibling.id : id),
  )
const shortcut = (key) => fireEvent.keyDown(document.body, { key, ctrlKey: true })
/** Lets the terrain, fiber's root and leva's root each take their turn. */
async function rendered() {
  for (let turn = 0; turn < 3; turn++) await new Promise((resolve) => setTimeout(resolve))
}

test.for([2])('boxes, landscape and undo agree after each random step (seed %i)', async (seed) => {
  let access
  const Probe = () => void (access = useTerrainAccess('the test'))
  const view = await mountTerrain(
    <Terrain height={0} size={6} drawGround={false} workers={0}>
      <TerrainLayer name="meadow">
        <GrassLayer density={2} />
        <Foliage type="rock" population={{ technique: 'cluster', minClusterRadius: 1, maxClusterRadius: 3 }} />
      </TerrainLayer>
      <TerrainLayer name="path" color="#aa8855" areas={[{ center: [2, 2], radius: 1 }]} />
      <TerrainControls storageKey={null} />
      <Probe />
    </Terrain>,
    fromAbove(5),
  )
  const landscape = () => ({ ...view.terrain.toJSON(), wind: access.input().wind })
  await field('grass.density')

  const actions = {
    type: (pick) => enter(pick(inputs('[type=range] + input')).id, pick(TYPED)),
    typeColor: (pick) => inputs('[type=color]').length && enter(pick(inputs('[type=color] + input')).id, pick(COLORS)),
    slide(pick) {
      const slider = pick(inputs('[type=range]'))
      const [min, max] = [Number(slider.min), Number(slider.max)]
      fireEvent.pointerDown(slider)
      for (const share of [0.31, pick([0.13, 0.57, 0.83])])
        fireEvent.change(slider, { target: { value: min + share * (max - min) } })
    },
    choose(pick) {
      const list = pick(inputs('select'))
      // Each further type would cost the time that its model takes to build.
      const options = [...(list?.options ?? [])].filter(
        ({ text }) => list.id !== 'edit.look.type' || /rock|moss/.test(text),
      )
      return list && choose(list.id, pick(options).text)
    },
    toggle: (pick) => pick(inputs('[type=checkbox]'))?.click(),
    async select(pick) {
      const list = document.getElementById('edit.selected')
      if (list) await choose(list.id, pick([...list.options]).text)
    },
    async add(pick) {
      await choose('edit.new.kind', pick(['layer', 'grass', 'rock']))
      await rendered()
      ;(await field('edit.new.add')).click()
    },
    press: (pick) =>
      document.getElementById(pick(['edit.duplicate', 'edit.remove', 'work.discard my changes']))?.click(),
    async paint(pick) {
      await choose('brush.mode', pick([...(await field('brush.mode')).options].slice(1)).text)
      await vi.waitUntil(() => view.state.gl.domElement.style.touchAction === 'none', WAIT)
      await rendered()
      await drag([view.project([pick([-1, 0, 1]), 0, 0]), view.project([0, 0, 1])])
      if (pick([true, false])) await choose('brush.mode', 'off')
    },
  }
  const names = [...Object.keys(actions), 'type', 'type', 'type', 'select', 'undo', 'undo', 'redo']
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 5 * STEPS })
  const pick = (items) => items[numbers.pop() % items.length]

  const states = [landscape()]
  const effective = new Set()
  let at = 0
  for (let step = 0; step < STEPS; step++) {
    const name = pick(names)
    const before = landscape()
    if (name in actions) {
      await actions[name](pick)
      if (!sameData(landscape(), before)) states.splice(++at, Infinity, landscape())
    } else {
      shortcut(name === 'undo' ? 'z' : 'y')
      at = name === 'undo' ? Math.max(at - 1, 0) : Math.min(at + 1, states.length - 1)
    }
    if (!sameData(landscape(), before)) effective.add(name)
    await rendered()
    const where = `step ${step}, ${name}`
    expect(landscape(), where).toEqual(states[at])
    await expect.poll(() => disagreements(landscape()), { ...WAIT, timeout: 5000, message: where }).toEqual([])
  }
  while (at > 0) {
    shortcut('z')
    expect(landscape()).toEqual(states[--at])
  }
  await expect.poll(() => document.getElementById('work.undo').disabled, WAIT).toBe(true)
  expect([...effective]).toEqual(expect.arrayContaining(['type', 'slide', 'choose', 'add', 'press', 'paint', 'undo']))
  expect([view.error, view.consoleErrors]).toEqual([undefined, []])
})
