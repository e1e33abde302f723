import { above, allOf, below, clumps, stands, under } from './places'
import type { Lines, Recipe } from './Recipe'

type Plant = Recipe['plants'][number]
type Ground = Recipe['grounds'][number]

export const reeds: Plant = {
  name: 'reed',
  type: 'reed',
  density: 2,
  population: stands(0.55, 30),
  rule: { shore: [-0.5, 0.25], feather: { shore: 0.3 } },
}

export function rocks(density: number, tint?: string): Plant {
  return {
    name: 'rock',
    type: 'rock',
    density,
    population: clumps([1, 5], 34),
    scale: [0.4, 2.4],
    ...(tint && { tint }),
  }
}

export function deadwood(trees: string[]): Plant {
  return { name: 'deadwood', type: 'deadwood', density: 0.004, population: { technique: 'grid' }, rule: under(trees) }
}

export function forestFloor(trees: string[], color?: string): Ground {
  return { name: 'litter', preset: 'litter', rule: under(trees), hides: false, ...(color && { color }) }
}

export function shore(preset: 'sand' | 'gravel' | 'mud', height: number, hides: string[]): Ground {
  return { name: 'shore', preset, rule: { shore: [-1000, height], feather: { shore: height } }, hides }
}

/** Scree gathers in the hollows of steep slopes, bare rock stands above it, and snow lies longest in shelter. */
export function highGround({ treeLine, snowLine }: Lines, hides: string[], trees: string[]): Ground[] {
  const steep = (from: number) => ({ slope: [from, 180] as const, ragged: { slope: 6 }, feather: { slope: 7 } })
  return [
    { name: 'summit', preset: 'rock', rule: above((treeLine + 2 * snowLine) / 3, 140), hides },
    {
      name: 'scree',
      preset: 'scree',
      rule: allOf(above(0.6 * treeLine, 0), steep(28), { curvature: [-1e4, -1.5], feather: { curvature: 2 } }),
      hides,
    },
    { name: 'cliff', preset: 'rock', rule: steep(47), hides: [...hides, ...trees] },
    {
      name: 'snow',
      preset: 'snow',
      rule: allOf(above(snowLine, -220), { slope: [0, 47], ragged: { slope: 8 }, feather: { slope: 6, height: 30 } }),
      hides,
    },
  ]
}

export const treeLimit = ({ treeLine }: Lines) => below(treeLine)

/** The names of the plants that bare ground hides: all but these. */
export function namesExcept(plants: Plant[], spared: string[]): string[] {
  return plants.map(({ name }) => name).filter((name) => ![...spared, 'rock', 'reed'].includes(name))
}
