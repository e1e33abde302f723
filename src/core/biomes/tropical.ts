import { alongEdgeOf, below, clearOf, stands, under } from './places'
import type { Biome, Recipe } from './Recipe'
import { deadwood, forestFloor, highGround, namesExcept, reeds, rocks, shore, treeLimit } from './sharedParts'

const TREES = ['palm', 'beech']

export const tropical: Biome = {
  lines: { treeLine: 1400, snowLine: 4000 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      { name: 'grass', kind: 'grass', height: 0.55, rule: clearOf(TREES) },
      { name: 'palm', type: 'palm', population: stands(0.55, 110), rule: below(0.3 * lines.treeLine) },
      { name: 'beech', type: 'beech', population: stands(0.6, 200), rule: treeLimit(lines) },
      { name: 'camellia', type: 'camellia', density: 0.06, population: stands(0.4, 14), rule: alongEdgeOf(TREES) },
      { name: 'fern', type: 'fern', density: 0.5, scale: [1, 2], population: stands(0.6, 12), rule: under(TREES) },
      deadwood(TREES),
      rocks(0.03),
      reeds,
    ]
    const small = namesExcept(plants, TREES)
    return { plants, grounds: [forestFloor(TREES), shore('sand', 1.2, small), ...highGround(lines, small, TREES)] }
  },
}
