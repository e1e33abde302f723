import { BackSide, BoxGeometry, MeshBasicMaterial, SphereGeometry } from 'three'
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js'
import { expect, test } from 'vitest'
import { printed } from '../core/support'
import { block, named, plantsOn, sheet, siteOf } from './sites'

const lawn = (cells = 1) => named('lawn', sheet(10, 10, [0, 0, 0], cells))
const onLawn = (plants) => plants.filter(({ position }) => Math.abs(position[1]) < 1e-6)
const isOutside = ({ position: [x, , z] }) => Math.max(Math.abs(x), Math.abs(z)) > 2

/** Three's box has six faces of six indices, and the fourth is its bottom. */
function withoutBottom(box) {
  return box.setIndex([...box.index.array].filter((_, at) => Math.floor(at / 6) !== 3))
}

test.each([
  ['a sheet 1 mm above it', sheet(4, 4, [0, 0.001, 0])],
  ['a sheet 4 cm above it', sheet(4, 4, [0, 0.04, 0], 7)],
  ['a deck just off the ground', block(4, 0.1, 0.15)],
  ['a slab that stands on it', block(4, 0, 0.6)],
  ['a slab that is sunk into it', block(4, -0.4, 1.5)],
  ['a slab with no bottom', withoutBottom(block(4, 0, 0.9))],
])('nothing grows through %s, and every other plant stays', (_, geometry) => {
  for (const plant of [{}, { minSpacing: 0.3 }]) {
    for (const cells of [1, 23]) {
      const kept = plantsOn(lawn(cells), plant).filter(isOutside)
      expect(kept.length).toBeGreaterThan(150)
      expect(printed(plantsOn(siteOf(lawn(cells), named('', geometry)), { ...plant, on: 'lawn' }))).toEqual(
        printed(kept),
      )
    }
  }
})

test('paving needs no names, and may be one mesh with the lawn', () => {
  const merged = named('', mergeGeometries([sheet(10, 10), block(4, -0.1, 0.5)]))
  const plants = plantsOn(merged)
  expect(printed(onLawn(plants))).toEqual(printed(plantsOn(lawn()).filter(isOutside)))
  expect(plants.length - onLawn(plants).length).toBeGreaterThan(130)
})

test.each([
  ['a bridge', named('', block(4, 0.8, 1))],
  ['a bridge that is one sheet', named('', sheet(4, 4, [0, 1, 0]))],
  ["a tree's crown", named('', new SphereGeometry(2).translate(0, 2.6, 0))],
  ['a dome', named('', new SphereGeometry(8, 16, 8, 0, 2 * Math.PI, 0, Math.PI / 2))],
  ["a cave's low roof", named('', new BoxGeometry(12, 3, 12), new MeshBasicMaterial({ side: BackSide }))],
  ['its own reverse side', named('', sheet(10, 10).rotateX(Math.PI))],
])('a lawn under %s keeps every plant', (_, above) => {
  expect(printed(plantsOn(siteOf(lawn(), above), { on: 'lawn' }))).toEqual(printed(plantsOn(lawn())))
})

test('plants still hang from a thin ceiling', () => {
  expect(plantsOn(named('', block(4, 2, 2.05)), { facing: { type: 'ceiling' } }).length).toBeGreaterThan(130)
})
