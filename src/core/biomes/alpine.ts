import { allOf, alongEdgeOf, below, clearOf, stands, under } from './places'
import type { Biome, Recipe } from './Recipe'
import { deadwood, forestFloor, highGround, namesExcept, reeds, rocks, shore, treeLimit } from './sharedParts'

const TREES = ['spruce', 'pine', 'birch']

export const alpine: Biome = {
  lines: { treeLine: 480, snowLine: 860 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      { name: 'grass', kind: 'grass', height: 0.36, rule: clearOf(TREES) },
      {
        name: 'spruce',
        type: 'spruce',
        population: stands(0.62, 260),
        rule: allOf(treeLimit(lines), { slope: [5, 180], ragged: { slope: 6 }, feather: { slope: 4 } }),
      },
      {
        name: 'pine',
        type: 'pine',
        density: 0.008,
        population: stands(0.3, 140),
        rule: below(1.1 * lines.treeLine, -40),
      },
      { name: 'birch', type: 'birch', density: 0.01, population: stands(0.16, 70), rule: below(0.4 * lines.treeLine) },
      { name: 'shrub', type: 'shrub', density: 0.06, population: stands(0.4, 14), rule: alongEdgeOf(TREES) },
      { name: 'fern', type: 'fern', density: 0.45, population: stands(0.45, 12), rule: under(TREES) },
      { name: 'flower', type: 'flower', density: 3, population: stands(0.25, 16), rule: clearOf(TREES) },
      deadwood(TREES),
      rocks(0.08),
      reeds,
    ]
    const small = namesExcept(plants, TREES)
    return { plants, grounds: [forestFloor(TREES), shore('gravel', 0.4, small), ...highGround(lines, small, TREES)] }
  },
}
