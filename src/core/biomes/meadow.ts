import { alongEdgeOf, clearOf, stands, under } from './places'
import type { Biome, Recipe } from './Recipe'
import { deadwood, forestFloor, highGround, namesExcept, reeds, rocks, shore, treeLimit } from './sharedParts'

const TREES = ['oak', 'birch']

export const meadow: Biome = {
  lines: { treeLine: 600, snowLine: 1100 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      { name: 'grass', kind: 'grass', seedHeads: 0.06, rule: clearOf(TREES) },
      { name: 'oak', type: 'oak', density: 0.006, population: stands(0.14, 70), rule: treeLimit(lines) },
      { name: 'birch', type: 'birch', density: 0.014, population: stands(0.07, 45), rule: treeLimit(lines) },
      { name: 'shrub', type: 'shrub', density: 0.08, population: stands(0.5, 14), rule: alongEdgeOf(TREES) },
      { name: 'fern', type: 'fern', density: 0.4, population: stands(0.4, 12), rule: under(TREES) },
      { name: 'flower', type: 'flower', density: 5, population: stands(0.4, 18), rule: clearOf(TREES) },
      deadwood(TREES),
      rocks(0.02),
      reeds,
    ]
    const small = namesExcept(plants, TREES)
    return { plants, grounds: [forestFloor(TREES), shore('mud', 0.25, small), ...highGround(lines, small, TREES)] }
  },
}
