import { useEffect } from 'react'
import { Scatter, Terrain, useTerrain } from 'sward'
import { createLandscape } from 'sward/core'
import { Color } from 'three'
import { expect, test, vi } from 'vitest'
import { around } from '../browser/keys'
import { mountTerrain } from '../support/mountTerrain'

const UNSEEN = { drawGround: false, workers: 0, viewDistance: 20, height: 0 }
const posts = (key) => (
  <Scatter key={key} density={1} fadeDistance={10}>
    {() => null}
  </Scatter>
)

test('edits stay with their component when an equal one before it comes and goes', async () => {
  const scene = (...keys) => <Terrain {...UNSEEN}>{keys.map(posts)}</Terrain>
  const view = await mountTerrain(scene('a', 'b'))
  const bare = (...names) => names.map((name) => view.terrain.plantsIn(name, around(4)).length === 0)
  view.terrain.paint({ target: 'scatter2', mode: 'erase', at: [0, 0], radius: 20 })
  await view.update(scene('b'))
  expect(bare('scatter')).toEqual([true])
  await view.update(scene('a', 'b'))
  expect(bare('scatter', 'scatter2')).toEqual([false, true])
  await view.update(scene('a'))
  expect(bare('scatter')).toEqual([false])
})

test('a child gets no height while edits load, and renders again with the sculpted one', async () => {
  const source = createLandscape({ height: 0 })
  source.paint({ mode: 'raise', at: [0, 0], radius: 4, amount: 3 })
  const file = Promise.withResolvers()
  const heights = new Set()
  function Probe() {
    const height = useTerrain().heightAt(0, 0)
    useEffect(() => void heights.add(height))
    return null
  }
  const { terrain } = await mountTerrain(
    <Terrain {...UNSEEN} edits={Object.assign(new Blob(), { arrayBuffer: () => file.promise })}>
      <Probe />
    </Terrain>,
  )
  expect([terrain.heightAt(0, 0), terrain.normalAt(0, 0)]).toEqual([undefined, undefined])
  file.resolve(source.saveEdits().buffer)
  await expect.poll(() => [...heights]).toEqual([undefined, 3])
})

test('the handle paints with named colours and with a Color', async () => {
  const onEdit = vi.fn()
  const { terrain } = await mountTerrain(
    <Terrain {...UNSEEN} onEdit={onEdit}>
      {posts('a')}
    </Terrain>,
  )
  for (const color of ['olive', new Color('olive')])
    terrain.paint({ target: 'scatter', mode: 'tint', color, at: [0, 0], radius: 1 })
  expect(onEdit.mock.calls.map(([edit]) => edit.color)).toEqual(['#808000', '#808000'])
})
