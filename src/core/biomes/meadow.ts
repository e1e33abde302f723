import { alongEdgeOf, stands, thinnerUnder } from './places'
import type { Biome, Recipe } from './Recipe'
import { bareGround, deadwood, drifts, edgeShrubs, ferns, forestFloor, reeds, rocks, treeLimit } from './sharedParts'

const TREES = ['oak', 'birch']

/** Tall hay full of flowers, between copses of spreading oaks. */
export const meadow: Biome = {
  lines: { treeLine: 600, snowLine: 1100 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      {
        name: 'grass',
        kind: 'grass',
        height: 0.42,
        width: 0.02,
        color: '#486c29',
        tipColor: '#a2b657',
        seedHeads: 0.09,
        patchiness: 0.65,
        rule: thinnerUnder(TREES),
      },
      {
        name: 'oak',
        type: 'oak',
        density: 0.0055,
        variants: [2, 2, 3, 3],
        population: stands(0.12, 85),
        rule: treeLimit(lines),
      },
      { name: 'birch', type: 'birch', density: 0.014, population: stands(0.04, 50), rule: treeLimit(lines) },
      edgeShrubs(TREES, 0.06, [0.8, 2.2]),
      ferns(TREES, 0.3),
      {
        name: 'lupin',
        type: 'lupin',
        variants: [1, 4],
        density: 0.7,
        population: stands(0.2, 12),
        rule: alongEdgeOf(TREES),
      },
      { ...drifts('poppy', 0.24, 34, TREES), density: 5, scale: [0.75, 1.1] },
      drifts('daisy', 0.3, 19, TREES),
      drifts('buttercup', 0.25, 27, TREES),
      { ...drifts('cornflower', 0.1, 16, TREES), density: 4 },
      deadwood(TREES),
      ...rocks(0.15),
      reeds,
    ]
    const bare = bareGround(lines, plants, TREES, { shore: ['mud', 0.25], rock: '#98948a' })
    return { plants, grounds: [...forestFloor(TREES, '#87754f', '#68783c'), ...bare] }
  },
}
