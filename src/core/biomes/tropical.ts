import { alongEdgeOf, below, stands, thinnerUnder } from './places'
import type { Biome, Recipe } from './Recipe'
import { bareGround, deadwood, edgeShrubs, ferns, forestFloor, reeds, rocks, treeLimit } from './sharedParts'

const TREES = ['kapok', 'palm']

/** Rainforest up to the ridges, with palms in the lowlands, and bananas and broad leaves wherever light gets in. */
export const tropical: Biome = {
  lines: { treeLine: 1500, snowLine: 4000 },
  compose(lines) {
    const inShade = { canopy: { of: TREES, cover: [0.15, 1] } } as const
    const green: Recipe['plants'] = [
      {
        name: 'grass',
        kind: 'grass',
        height: 0.55,
        width: 0.03,
        density: 110,
        color: '#3d6228',
        tipColor: '#83a444',
        droop: 1.3,
        seedHeads: 0,
        patchiness: 0.4,
        facing: { type: 'ground', maxSlope: 70 },
        rule: thinnerUnder(TREES),
      },
      {
        name: 'kapok',
        type: 'kapok',
        density: 0.0055,
        variants: [4, 3, 2, 1],
        facing: { type: 'ground', maxSlope: 58 },
        population: stands(0.84, 130),
        rule: treeLimit(lines),
      },
      { name: 'palm', type: 'palm', density: 0.011, population: stands(0.4, 80), rule: below(0.15 * lines.treeLine) },
      {
        name: 'banana',
        type: 'banana',
        density: 0.05,
        population: stands(0.35, 18),
        rule: { canopy: { of: TREES, cover: [0.08, 0.85] } },
        fadeDistance: 300,
      },
      { ...edgeShrubs(TREES, 0.05, [0.8, 2.2]), tint: ['#d0ecd0', '#f4ffd0'], rule: inShade },
      { name: 'taro', type: 'taro', density: 0.45, scale: [0.6, 1.5], population: stands(0.35, 10), rule: inShade },
      ferns(TREES, 0.5, [0.8, 1.9]),
      { name: 'camellia', type: 'camellia', density: 0.04, population: stands(0.2, 14), rule: alongEdgeOf(TREES) },
      reeds,
    ]
    const evergreen = green.map((plant) => ({ ...plant, season: 'evergreen' }))
    const plants = [...evergreen, deadwood(TREES), ...rocks(0.3, '#b4bfa4')]
    const bare = bareGround(lines, plants, TREES, { shore: ['sand', 1.2], rock: '#62665a', cliff: 60 })
    return { plants, grounds: [...forestFloor(TREES, '#756849', '#587436'), ...bare] }
  },
}
