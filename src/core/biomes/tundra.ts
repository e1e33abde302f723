import { stands } from './places'
import type { Biome, Recipe } from './Recipe'
import { bareGround, reeds, rocks, soil, treeLimit } from './sharedParts'

const TREES = ['birch', 'spruce']

/** Low turf in rust and ochre, with heath, bogs of cotton grass, boulders, and the last stunted trees. */
export const tundra: Biome = {
  lines: { treeLine: 90, snowLine: 450 },
  compose(lines) {
    const heath = { type: 'heather', density: 1.8, scale: { horizontal: [0.9, 1.7], vertical: [0.6, 1.1] } } as const
    const plants: Recipe['plants'] = [
      {
        name: 'grass',
        kind: 'grass',
        preset: 'tundra',
        tint: {
          gradient: ['#a08070', '#bc9870', '#b8b080', '#94a578', '#a8b49c'],
          at: { base: -0.7, amplitude: 2.4, frequency: 0.025 },
        },
      },
      {
        name: 'birch',
        type: 'birch',
        density: 0.016,
        variants: [1, 0, 0, 0],
        scale: { horizontal: [0.7, 1.2], vertical: [0.45, 0.8] },
        tint: ['#fff0b0', '#ffd070'],
        population: stands(0.08, 70),
        rule: treeLimit(lines),
        fadeDistance: 1500,
      },
      {
        name: 'spruce',
        type: 'spruce',
        density: 0.006,
        variants: [3, 1, 0, 0],
        scale: { horizontal: [0.35, 0.6], vertical: [0.35, 0.8] },
        population: stands(0.14, 130),
        rule: treeLimit(lines),
        fadeDistance: 2000,
      },
      { name: 'heather', ...heath, variants: [4, 1, 0], population: stands(0.24, 17) },
      { name: 'dwarf birch', ...heath, variants: [0, 1, 4], population: stands(0.22, 24) },
      {
        name: 'cottongrass',
        type: 'cottongrass',
        density: 2,
        scale: [0.6, 1],
        population: stands(0.18, 11),
        rule: { slope: [0, 8], feather: { slope: 4 } },
      },
      ...rocks(2),
      reeds,
    ]
    const bare = bareGround(lines, plants, TREES, { shore: ['scree', 0.4], rock: '#74746f', cliff: 38 })
    return { plants, grounds: [soil('#6c6a52'), ...bare] }
  },
}
