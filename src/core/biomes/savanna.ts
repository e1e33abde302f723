import { clumps } from './places'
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
        color: '#77703f',
        tipColor: '#c4b484',
        population: { technique: 'noise', base: -110, amplitude: 520, frequency: 0.09, maxDensity: 150 },
        tint: {
          gradient: ['#c4d4a8', '#f4f4e0', '#fff', '#f4dcc4'],
          at: { base: -0.5, amplitude: 2, frequency: 0.012 },
        },
      },
      {
        name: 'acacia',
        type: 'acacia',
        variants: [3, 3, 2, 2],
        scale: [0.8, 1.35],
        population: { technique: 'noise', base: -0.0012, amplitude: 0.0038, frequency: 0.005 },
        minSpacing: 8,
        rule: treeLimit(lines),
      },
      {
        name: 'thorn',
        type: 'thorn',
        density: 0.04,
        scale: [0.6, 1.9],
        tint: ['#fff', '#ffe6b8'],
        population: clumps([4, 16], 42),
        fadeDistance: 450,
      },
      { ...deadwood(TREES), variants: [4, 3, 1, 0, 0, 0], density: 0.0004, tint: '#fff2e0', rule: treeLimit(lines) },
      ...rocks(0.6, '#ffd9b0'),
      reeds,
    ]
    const bare = bareGround(lines, plants, TREES, { shore: ['mud', 0.5], rock: '#9a7f66', cliff: 38 })
    return { plants, grounds: [soil('#9a7f60'), ...bare] }
  },
}
