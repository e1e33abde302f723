import { allOf, alongEdgeOf, below, stands, steeperThan, thinnerUnder, under } from './places'
import type { Biome, Recipe } from './Recipe'
import { bareGround, deadwood, drifts, edgeShrubs, ferns, forestFloor, reeds, rocks, treeLimit } from './sharedParts'

const TREES = ['beech', 'oak', 'birch']

/** Broadleaved forest with glades: beech on the slopes, oak lower down, and birch where the light gets in. */
export const temperate: Biome = {
  lines: { treeLine: 750, snowLine: 1150 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      { name: 'grass', kind: 'grass', height: 0.4, width: 0.02, patchiness: 0.35, rule: thinnerUnder(TREES) },
      {
        name: 'beech',
        type: 'beech',
        density: 0.0062,
        variants: [2, 3, 3, 2],
        scale: { horizontal: [0.75, 1], vertical: [0.95, 1.3] },
        population: stands(0.72, 220),
        rule: allOf(treeLimit(lines), steeperThan(2, 16, 4)),
      },
      { name: 'oak', type: 'oak', density: 0.003, population: stands(0.36, 150), rule: below(0.6 * lines.treeLine) },
      { name: 'birch', type: 'birch', density: 0.009, population: stands(0.14, 70), rule: treeLimit(lines) },
      edgeShrubs(TREES, 0.06, [0.8, 2.3]),
      {
        name: 'sapling',
        type: 'shrub',
        density: 0.025,
        scale: { horizontal: [0.7, 1.5], vertical: [0.8, 2.2] },
        population: stands(0.35, 25),
        rule: under(TREES),
      },
      ferns(TREES, 0.45),
      {
        name: 'lupin',
        type: 'lupin',
        variants: [0, 1],
        density: 0.6,
        population: stands(0.15, 12),
        rule: alongEdgeOf(TREES),
      },
      { ...drifts('daisy', 0.18, 16, TREES), density: 4 },
      deadwood(TREES),
      ...rocks(0.4, '#dde4cc'),
      reeds,
    ]
    const bare = bareGround(lines, plants, TREES, { shore: ['mud', 0.25], rock: '#84837a' })
    return { plants, grounds: [...forestFloor(TREES, '#8e7b53', '#66793a'), ...bare] }
  },
}
