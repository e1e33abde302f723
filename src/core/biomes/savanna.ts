import { clumps, stands } from './places'
import type { Biome, Recipe } from './Recipe'
import { bareGround, deadwood, reeds, rocks, soil, treeLimit } from './sharedParts'

const TREES = ['acacia']

/** Straw on red earth, with lone acacias, thickets of thorn and heaps of boulders. */
export const savanna: Biome = {
  lines: { treeLine: 700, snowLine: 3000 },
  compose(lines) {
    const plants: Recipe['plants'] = [
      {
        name: 'grass',
        kind: 'grass',
        preset: 'savanna',
        height: 0.55,
        color: '#7f7138',
        tipColor: '#cdb677',
        population: { technique: 'noise', base: -190, amplitude: 720, frequency: 0.06, maxDensity: 150 },
      },
      {
        name: 'acacia',
        type: 'acacia',
        density: 0.0011,
        variants: [3, 3, 2, 2],
        scale: [0.8, 1.35],
        population: stands(0.55, 260),
        rule: treeLimit(lines),
      },
      {
        name: 'thorn',
        type: 'thorn',
        density: 0.04,
        scale: [0.6, 1.9],
        tint: ['#fff', '#ffe6b8'],
        population: clumps([3, 14], 48),
        fadeDistance: 450,
      },
      { ...deadwood(TREES), density: 0.0004, tint: '#fff2e0', rule: treeLimit(lines) },
      ...rocks(0.6, '#ffd9b0'),
      reeds,
    ]
    const bare = bareGround(lines, plants, TREES, { shore: ['mud', 0.5], rock: '#9a7f66', cliff: 38 })
    return { plants, grounds: [soil('#a07650'), ...bare] }
  },
}
