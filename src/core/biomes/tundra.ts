import { stands } from './places'
import type { Biome, Recipe } from './Recipe'
import { highGround, namesExcept, reeds, rocks, shore, treeLimit } from './sharedParts'

const TREES = ['birch', 'spruce']

export const tundra: Biome = {
  lines: { treeLine: 90, snowLine: 450 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      { name: 'grass', kind: 'grass', preset: 'tundra' },
      {
        name: 'birch',
        type: 'birch',
        density: 0.012,
        scale: [0.25, 0.5],
        population: stands(0.14, 70),
        rule: treeLimit(lines),
      },
      {
        name: 'spruce',
        type: 'spruce',
        density: 0.006,
        scale: [0.25, 0.55],
        population: stands(0.12, 90),
        rule: treeLimit(lines),
      },
      { name: 'shrub', type: 'shrub', density: 0.15, scale: [0.3, 0.7], population: stands(0.3, 20) },
      rocks(0.2),
      reeds,
    ]
    const small = namesExcept(plants, TREES)
    return { plants, grounds: [shore('gravel', 0.4, small), ...highGround(lines, small, TREES)] }
  },
}
