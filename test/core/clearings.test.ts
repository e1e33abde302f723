import { BoxGeometry, Group, Mesh } from 'three'
import { expect, test } from 'vitest'
import { regionAround } from '../../src/core/region'
import { ClearingTracer } from '../../src/features/clearing/ClearingTracer'
import { Registry } from '../../src/react/Registry'
import { box } from './support'

test('a clearing follows its meshes over the ground, until it is removed', () => {
  const registry = new Registry()
  const house = new Mesh(new BoxGeometry(2, 2, 4))
  const marker = new Group().add(house)
  const terrain = new Group().add(registry.engine.root, marker)
  registry.setInput({ description: { height: 0 }, options: {} })
  registry.set(marker, { role: 'clearing', props: { margin: 1 }, Tracer: ClearingTracer })
  const clearings = () => registry.read().description.clearings

  const [first] = clearings()
  expect(first.margin).toBe(1)
  expect(regionAround(first.outlines.flat())).toEqual(box(-1, -2, 1, 2))

  terrain.position.x = 8
  expect(clearings()[0].outlines).toBe(first.outlines)

  house.position.x = 5
  expect(regionAround(clearings()[0].outlines.flat())).toEqual(box(4, -2, 6, 2))

  registry.set(marker, undefined)
  expect(clearings()).toBeUndefined()
})
