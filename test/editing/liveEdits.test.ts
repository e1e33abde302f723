import { BoxGeometry, Mesh, SphereGeometry } from 'three'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { createLandscape } from '../../src/core'
import { COMPONENT_ID } from '../../src/core/description/names'
import { LiveLandscape } from '../../src/engine/landscape/LiveLandscape'
import { square } from '../core/support'

function mount(plants = [], edits?) {
  const live = new LiveLandscape({ onChange() {}, onError() {}, onRecoverableError() {} })
  const render = (changes) => {
    ;({ plants = plants, edits = edits } = changes)
    live.set({ height: 0, layers: [{ plants }], edits }, undefined, undefined)
    return live.world.plan.plants.map(({ name }) => live.landscape.plantsIn(name, square(20)).length === 0)
  }
  live.set({ height: 0, layers: [{ plants }], edits }, undefined, undefined)
  return { live, render, bare: (...plants) => render({ plants }) }
}

describe('while mounted, edits stay with their unnamed plant', () => {
  const erase = ({ landscape }, target) => landscape.paint({ target, mode: 'erase', at: [0, 0], radius: 100 })
  const component = (id, props = {}) => ({ ...props, [COMPONENT_ID]: id })
  const models = () => [new BoxGeometry(), new SphereGeometry()].map((geometry) => ({ model: new Mesh(geometry) }))

  test('with a model, also after a reload that makes the models anew', () => {
    const [oak, daisy] = models()
    const { live, bare } = mount([oak, daisy])
    erase(live, 'foliage')
    expect(bare(daisy)).toEqual([false])
    const reloaded = mount([], live.landscape.saveEdits())
    expect(bare(oak, daisy)).toEqual([true, false])
    const [newOak, newDaisy] = models()
    expect([reloaded.bare(newDaisy), reloaded.bare(newOak, newDaisy)]).toEqual([[false], [true, false]])
  })

  test('when only their components tell two apart', () => {
    const { live, bare } = mount([component(1), component(2)])
    erase(live, 'foliage2')
    expect([bare(component(1)), bare(component(1), component(3)), bare(component(3))]).toEqual([
      [false],
      [false, true],
      [true],
    ])
    const edits = live.landscape.saveEdits()
    expect([mount([], edits).bare({}), mount([], edits).bare({}, {})]).toEqual([[true], [false, true]])
  })

  test('when it takes the props of one that is off, or another takes its place', () => {
    const { live, bare } = mount([component(1, { density: 1 }), component(2, { density: 2 })])
    erase(live, 'foliage')
    expect([1, 2, 3].map((density) => bare(component(1, { density })))).toEqual([[true], [true], [true]])
    expect(bare(component(4, { density: 4 }))).toEqual([false])
  })

  test('in a list with index keys', () => {
    const { live, bare } = mount([component(1, { density: 1 }), component(2, { density: 2 })])
    erase(live, 'foliage')
    expect(bare(component(1, { density: 2 }))).toEqual([false])
    expect(bare(component(1, { density: 1 }), component(3, { density: 2 }))).toEqual([true, false])
  })

  test('from a version 1 file, whichever model loads first', () => {
    const firstErased =
      'data:application/octet-stream;base64,U1dFRAEAAAC60/OKbQAAABXLMQ6AIAyF4bt0JqYOLlyFMDShIFGBQB2M8e7S8ftfnntBnsZgYUivB4OBqwY1dxpKoZ5YZoj1zJQ0dQr5HmBXRKM/Lkn2yYkapfCYGy6bgUbanUOD3n/+Bw=='
    const [oak, daisy] = models()
    const { bare } = mount([], firstErased)
    bare(daisy)
    expect([bare(oak, daisy), bare(daisy), bare(oak, daisy)]).toEqual([[true, false], [false], [true, false]])
  })
})

test.each([[[1, 2]], [[2, 1]], [[1, 3, 2, 4]]])(
  'version 1 removals find their own seed among %j, and stay with it',
  (seeds) => {
    const ownSeed = 2
    const scene = (seed) => ({ seed, height: 0, layers: [{ plants: [{ name: 'p', density: 0.1 }] }] })
    const plantsOf = (landscape) => landscape.plantsIn('p', square(20))
    const all = plantsOf(createLandscape(scene(ownSeed)))
    const { live } = mount()
    for (const { id } of all.slice(0, 40)) live.edits.applyEdit({ type: 'remove', id })
    for (const seed of [...seeds, 5, ownSeed]) {
      live.set(scene(seed), undefined, undefined)
      const plants = plantsOf(live.landscape)
      if (seed === ownSeed) expect(plants).toEqual(all.slice(40))
      if (seed === 5) expect(plants).toEqual(plantsOf(createLandscape(scene(5))))
    }
  },
)

describe('a save that comes back as edits', () => {
  afterEach(() => void vi.useRealTimers())
  const heights = ({ ground }) => [0, 10, 20].map((x) => ground.heightAt(x, 0))
  const raise = ({ landscape }, x) => landscape.paint({ mode: 'raise', at: [x, 0], radius: 3 })

  test.each([
    ['is open', false],
    ['has ended', true],
  ])('keeps a drag that %s, and all undo', (_, hasEnded) => {
    const { live, render } = mount()
    raise(live, 0)
    const edits = live.landscape.saveEdits()
    const stroke = live.landscape.beginStroke({ mode: 'raise', radius: 3 })
    stroke.extend([10, 0])
    if (hasEnded) stroke.end()
    render({ edits })
    stroke.extend([20, 0])
    stroke.end()
    expect(heights(live)).toEqual([1, 1, hasEnded ? 0 : 1])
    live.edits.undo()
    live.edits.undo()
    expect(heights(live)).toEqual([0, 0, 0])
  })

  test('changes nothing if onEdit took it, in whatever order and form the saves return', async () => {
    const { live, render } = mount()
    const saves = []
    live.edits.onEdit(() => saves.push(live.ready('saveEdits').saveEdits()))
    raise(live, 0)
    raise(live, 10)
    render({ edits: saves[1] })
    render({ edits: new Blob([saves[0]]) })
    raise(live, 20)
    expect(heights(live)).toEqual([1, 1, 1])
    await vi.waitUntil(() => live.loading === 0)
    for (let step = 0; step < 2; step++) live.edits.undo()
    expect(heights(live)).toEqual([1, 0, 0])
  })

  test('replaces the edits if it is a checkpoint, or an autosave of long ago', () => {
    vi.useFakeTimers({ toFake: ['performance'] })
    const { live, render } = mount()
    raise(live, 0)
    const checkpoint = live.landscape.saveEdits()
    raise(live, 10)
    render({ edits: checkpoint })
    expect(heights(live)).toEqual([1, 0, 0])
    const saves = []
    live.edits.onEdit(() => saves.push(live.landscape.saveEdits()))
    raise(live, 10)
    raise(live, 20)
    vi.advanceTimersByTime(60_000)
    render({ edits: saves[0] })
    expect(heights(live)).toEqual([1, 1, 0])
  })

  test('from elsewhere goes under an open drag, and the ground is unknown while it loads', async () => {
    const other = mount().live
    raise(other, 0)
    const { live } = mount()
    const stroke = live.landscape.beginStroke({ mode: 'raise', radius: 3 })
    stroke.extend([10, 0])
    live.set({ height: 0, edits: new Blob([other.landscape.saveEdits()]) }, undefined, undefined)
    expect(live.ground).toBeUndefined()
    await vi.waitUntil(() => live.loading === 0)
    stroke.extend([20, 0])
    expect(heights(live)).toEqual([1, 1, 1])
  })
})
