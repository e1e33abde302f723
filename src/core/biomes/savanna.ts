import { clumps } from './places'
import type { Biome, Recipe } from './Recipe'
import { deadwood, highGround, namesExcept, reeds, rocks, shore, treeLimit } from './sharedParts'

const TREES = ['acacia']

export const savanna: Biome = {
  lines: { treeLine: 700, snowLine: 3000 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      { name: 'grass', kind: 'grass', preset: 'savanna' },
      { name: 'acacia', type: 'acacia', rule: treeLimit(lines) },
      { name: 'shrub', type: 'shrub', density: 0.04, tint: '#d8cf96', population: clumps([3, 9], 50) },
      { ...deadwood(TREES), density: 0.0006, rule: { canopy: { of: TREES, cover: [0.05, 1] } } },
      rocks(0.06, '#e6c8a4'),
      reeds,
    ]
    const small = namesExcept(plants, TREES)
    return { plants, grounds: [shore('mud', 0.5, small), ...highGround(lines, small, TREES)] }
  },
}
