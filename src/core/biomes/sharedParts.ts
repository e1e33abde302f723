import type { Range } from '../description/types'
import { above, allOf, alongEdgeOf, below, clearOf, clumps, stands, steeperThan, under } from './places'
import type { Foliage, Lines, Recipe } from './Recipe'

type Ground = Recipe['grounds'][number]

/** In the order of the variants of `flower`. */
const FLOWERS = ['daisy', 'poppy', 'cornflower', 'buttercup'] as const

export const reeds: Foliage = {
  name: 'reed',
  type: 'reed',
  density: 2,
  population: stands(0.55, 30),
  rule: { shore: [-0.5, 0.25], feather: { shore: 0.3 } },
}

/** Drifts of one kind of flower, in the open. */
export function drifts(name: (typeof FLOWERS)[number], cover: number, size: number, trees: string[]): Foliage {
  return {
    name,
    type: 'flower',
    variants: FLOWERS.map((flower) => Number(flower === name)),
    density: 6,
    scale: [0.6, 0.95],
    population: stands(cover, size),
    rule: clearOf(trees),
  }
}

export function edgeShrubs(trees: string[], density: number, scale: Range): Foliage {
  const tint = ['#e4f0e8', '#fff', '#fff0c0']
  return { name: 'shrub', type: 'shrub', density, scale, tint, population: stands(0.45, 16), rule: alongEdgeOf(trees) }
}

export function ferns(trees: string[], cover: number, scale: Range = [0.6, 1.2]): Foliage {
  const tint = ['#fff', '#fff4d0']
  return { name: 'fern', type: 'fern', density: 0.6, scale, tint, population: stands(cover, 13), rule: under(trees) }
}

/** Groups of stones, and a few boulders that are seen from afar. `share` multiplies the number of both. */
export function rocks(share: number, tint = '#fff'): Foliage[] {
  return [
    { name: 'rock', type: 'rock', density: 0.25 * share, population: clumps([1, 5], 30), scale: [0.3, 1.5], tint },
    {
      name: 'boulder',
      type: 'rock',
      density: 0.02 * share,
      population: clumps([3, 12], 70),
      scale: { horizontal: [1.6, 3.2], vertical: [1.6, 2.8] },
      fadeDistance: 400,
      tint,
    },
  ]
}

export function deadwood(trees: string[]): Foliage {
  return {
    name: 'deadwood',
    type: 'deadwood',
    density: 0.004,
    variants: [4, 3, 3, 2, 1, 1],
    population: { technique: 'grid' },
    rule: under(trees),
  }
}

/** The earth between the plants. Steep ground keeps its rock. */
export function soil(color: string): Ground {
  return { name: 'soil', preset: 'soil', color, rule: { slope: [0, 38], feather: { slope: 8 } }, hides: false }
}

/** Litter under the trees, and moss on it in patches and in damp hollows. */
export function forestFloor(trees: string[], litter: string, moss: string): Ground[] {
  const patches = { slope: [0, 12], scale: 1.5, ragged: { slope: 60 }, feather: { slope: 30 } } as const
  return [
    { name: 'litter', preset: 'litter', color: litter, rule: under(trees), hides: false },
    { name: 'moss', preset: 'litter', color: moss, mapSize: 0.7, rule: allOf(under(trees), patches), hides: false },
  ]
}

const namesExcept = (plants: Recipe['plants'], spared: string[]) =>
  plants.map(({ name }) => name).filter((name) => ![...spared, 'rock', 'boulder', 'reed'].includes(name))

interface BareGround {
  /** The material of shores, and the metres above the water that it reaches. */
  shore: readonly ['sand' | 'scree' | 'mud', number]
  /** The colour of rock and scree. */
  rock: string
  /** The degrees from which a slope is bare rock. */
  cliff?: number
}

/**
 * The ground where little grows. Scree gathers in the hollows of steep slopes, bare rock stands above it, and snow lies
 * longest in shelter.
 */
export function bareGround(
  { treeLine, snowLine }: Lines,
  plants: Recipe['plants'],
  trees: string[],
  { shore: [preset, shore], rock: color, cliff = 47 }: BareGround,
): Ground[] {
  const hides = namesExcept(plants, trees)
  const hollows = { curvature: [-1e4, -1.5], feather: { curvature: 2 } } as const
  const ledges = { slope: [0, 57], ragged: { slope: 9 }, feather: { slope: 6, height: 30 } } as const
  return [
    { name: 'shore', preset, mapSize: 2.2, rule: { shore: [-1000, shore], feather: { shore } }, hides },
    { name: 'summit', preset: 'rock', color, rule: above(snowLine, 140), hides },
    { name: 'scree', preset: 'scree', rule: allOf(above(0.8 * treeLine, 0), steeperThan(28), hollows), hides },
    { name: 'cliff', preset: 'rock', color, rule: steeperThan(cliff), hides: [...hides, ...trees] },
    { name: 'snow', preset: 'snow', rule: allOf(above(snowLine, -200), ledges), hides },
  ]
}

export const treeLimit = ({ treeLine }: Lines) => below(treeLine)
