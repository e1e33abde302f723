import { alongEdgeOf, below, clearOf, stands, under } from './places'
import type { Biome, Recipe } from './Recipe'
import { deadwood, forestFloor, highGround, namesExcept, reeds, rocks, shore, treeLimit } from './sharedParts'

const TREES = ['beech', 'oak', 'birch']

export const temperate: Biome = {
  lines: { treeLine: 750, snowLine: 1150 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      { name: 'grass', kind: 'grass', rule: clearOf(TREES) },
      { name: 'beech', type: 'beech', population: stands(0.5, 200), rule: treeLimit(lines) },
      { name: 'oak', type: 'oak', density: 0.006, population: stands(0.45, 160), rule: below(0.6 * lines.treeLine) },
      { name: 'birch', type: 'birch', density: 0.012, population: stands(0.2, 70), rule: treeLimit(lines) },
      { name: 'shrub', type: 'shrub', density: 0.08, population: stands(0.5, 14), rule: alongEdgeOf(TREES) },
      { name: 'fern', type: 'fern', density: 0.5, population: stands(0.45, 12), rule: under(TREES) },
      { name: 'flower', type: 'flower', density: 3, population: stands(0.2, 16), rule: clearOf(TREES) },
      deadwood(TREES),
      rocks(0.03),
      reeds,
    ]
    const small = namesExcept(plants, TREES)
    return { plants, grounds: [forestFloor(TREES), shore('mud', 0.25, small), ...highGround(lines, small, TREES)] }
  },
}
