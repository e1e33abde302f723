import { BoxGeometry, Group, Mesh } from 'three'
import { expect, test } from 'vitest'
import { regionAround } from '../../src/core/region'
import { TerrainEngine } from '../../src/engine/TerrainEngine'
import { catalog } from '../../src/features/catalog'
import { clearingFeature } from '../../src/features/clearing/clearingFeature'
import { box } from './support'

test('a clearing follows its meshes over the ground, until it is removed', () => {
  const engine = new TerrainEngine(catalog, { description: { height: 0 }, options: {} })
  const house = new Mesh(new BoxGeometry(2, 2, 4))
  const marker = new Group().add(house)
  const terrain = new Group().add(engine.root, marker)
  engine.state.setMounted(true)
  engine.state.children.set(marker, { role: 'feature', feature: clearingFeature, props: { margin: 1 } })
  const clearings = () => {
    engine.frame(0)
    return engine.live.description.clearings
  }

  const [first] = clearings()
  expect(first.margin).toBe(1)
  expect(regionAround(first.outlines.flat())).toEqual(box(-1, -2, 1, 2))

  terrain.position.x = 8
  expect(clearings()[0].outlines).toBe(first.outlines)

  house.position.x = 5
  expect(regionAround(clearings()[0].outlines.flat())).toEqual(box(4, -2, 6, 2))

  engine.state.children.set(marker, undefined)
  expect(clearings()).toBeUndefined()
})
