import { describe, expect, test, vi } from 'vitest'
import { PropControls } from '../../.storybook/PropControls'
import { initialState, outdatedArgs, withArgs, withFailure } from '../../.storybook/storyState'
import { readComponents } from '../../scripts/componentProps.js'
import { PRESETS } from '../../src/core/presets'

// The default of `workers` depends on the cores.
vi.stubGlobal('navigator', { hardwareConcurrency: 4 })

const components = readComponents()

/** A component's page, on which `set` does what a control does. */
function open(component, given = {}) {
  const controls = new PropControls(component, components.find(({ name }) => name === component).props)
  const initialArgs = { ...controls.defaultArgs(given), ...controls.toArgs(given) }
  const page = {
    controls,
    state: initialState(controls, initialArgs),
    props: () => page.state.accepted.at(-1),
    set(args) {
      page.state = withArgs(page.state, controls, { ...page.state.args, ...args })
      page.state = withArgs(page.state, controls, { ...page.state.args, ...outdatedArgs(page.state, controls) })
      expect(outdatedArgs(page.state, controls)).toEqual({})
    },
    reset: () => page.set(initialArgs),
  }
  return page
}

describe.for(components)('the controls of $name', ({ name, props }) => {
  const { controls, state } = open(name)
  const numbers = Object.values(controls.argTypes()).filter(({ type }) => type.name === 'number')

  test('start at the documented defaults, and give the component no prop', () => {
    const shown = controls.toProps(state.args)
    const documented = props.filter(
      ({ literalDefault, defaultValue }) => literalDefault !== undefined && !/, or /.test(defaultValue),
    )
    for (const prop of documented) expect(shown[prop.name], prop.name).toEqual(prop.literalDefault)
    expect(state.accepted).toEqual([{}])
  })

  test('end where the library starts to refuse', () => {
    for (const { name, control } of numbers.filter(({ name }) => name !== 'version')) {
      expect(() => controls.check({ [name]: control.max }), name).not.toThrow()
      expect(() => controls.check({ [name]: 1.01 * control.max }), name).toThrow(name)
      expect(() => controls.check({ [name]: control.min - 0.01 * (1 + Math.abs(control.min)) }), name).toThrow(name)
    }
  })
})

test('untouched controls follow the preset, and a touched one keeps its value', () => {
  const page = open('GrassLayer')
  page.set({ density: 50 })
  page.set({ preset: 'wheat' })
  expect(page.state.args).toMatchObject({ height: PRESETS.wheat.height, color: PRESETS.wheat.color, density: 50 })
  expect(page.props()).toEqual({ preset: 'wheat', density: 50 })
  page.set({ height: PRESETS.meadow.height })
  expect(page.props()).toEqual({ preset: 'wheat', density: 50, height: PRESETS.meadow.height })
  page.reset()
  expect(page.props()).toEqual({})
})

test('blending shows the baked light that it brings, and dynamic light is then refused', () => {
  const page = open('GrassLayer')
  page.set({ alphaBlend: true })
  expect(page.state.args.lighting).toBe('baked')
  page.set({ lighting: 'dynamic' })
  expect(page.state.error).toContain('alphaBlend and lighting="dynamic"')
  expect(page.props()).toEqual({ alphaBlend: true })
  page.set({ alphaBlend: false })
  expect(page.state.error).toBeUndefined()
  expect(page.props()).toEqual({})
})

test.for([
  ['GrassLayer', 'height', 0, 1, 1],
  ['GrassLayer', 'tipColor', '#12', '#123456', '#123456'],
  ['Brush', 'radius', 0, 0.5, 0.5],
  ['Foliage', 'scale', '[1,', '[1, 2]', [1, 2]],
  ['Terrain', 'quality', 'hi', '1.2', 1.2],
])('%s keeps its last good %s while a bad one is typed', ([component, prop, bad, good, value]) => {
  const page = open(component)
  page.set({ [prop]: bad })
  expect(page.state.error).toContain(prop)
  expect(page.props()).toEqual({})
  page.set({ [prop]: good })
  expect(page.state.error).toBeUndefined()
  expect(page.props()).toEqual({ [prop]: value })
})

test('datum takes a number or a word, and an empty box gives no prop', () => {
  const page = open('Terrain', { heightmap: '/valley.png' })
  for (const [typed, datum] of [
    ['120', 120],
    ['center', 'center'],
    ['', undefined],
  ]) {
    page.set({ datum: typed })
    expect(page.props()).toEqual({ heightmap: '/valley.png', datum })
    expect(page.state.args.datum).toBe(typed)
  }
})

test('a scene that fails goes back through the props before it, and keeps the first message', () => {
  const page = open('Terrain')
  for (const heightmap of ['a', 'ab']) page.set({ heightmap })
  page.state = withFailure(withFailure(page.state, new Error('no ab')), new Error('no a'))
  expect(page.state.error).toBe('no ab')
  expect(page.props()).toEqual({})
})
