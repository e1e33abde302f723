import type { ClusterPopulation, LookProps, PlacementProps } from './description/types'

/**
 * The size of one variant of a tree at scale 1, in metres. The trunk's radius is measured above the flare of its roots.
 * A fallen log lies along X, centred on its origin, and has a `length`.
 */
export type TreeSize = readonly [height: number, crownRadius: number, trunkRadius: number, length?: number]

/**
 * A built-in plant's defaults. They are in the core, so that a server can place plants without building their models.
 */
export interface Species {
  variants: number
  /** Only trees have these: one for each variant. */
  sizes?: readonly TreeSize[]
  defaults: Omit<PlacementProps & LookProps, 'name' | 'variants'>
}

function clusters(minClusterRadius: number, maxClusterRadius: number, clusterDistance: number, falloff: number) {
  return {
    technique: 'cluster',
    minClusterRadius,
    maxClusterRadius,
    clusterDistance,
    falloff,
  } satisfies ClusterPopulation
}

/** `cover` is the share of the ground that the species' stands take. The variants run from young to old. */
function tree(density: number, cover: number, minSpacing: number, maxSlope: number, ...sizes: TreeSize[]): Species {
  return {
    variants: sizes.length,
    sizes,
    defaults: {
      density,
      population: { technique: 'stands', cover },
      minSpacing,
      facing: { type: 'ground', maxSlope, softness: 8 },
      scale: [0.8, 1.15],
      // Each tree has its own green, from bluish to yellowish.
      tint: ['#d6e8e6', '#fff', '#fff2c8'],
      footprint: 2 * sizes[2][2],
      fadeDistance: 4000,
    },
  }
}

/** A plant that grows in drifts. `bend` is how far it gives way to the wind. */
function herb(variants: number, density: number, fadeDistance: number, bend: number, castShadow = false): Species {
  return {
    variants,
    defaults: {
      density,
      population: clusters(2, 6, 18, 0.8),
      footprint: 0.2,
      fadeDistance,
      castShadow,
      wind: { bend },
    },
  }
}

const shrub: Species = {
  variants: 2,
  defaults: {
    density: 0.18,
    population: clusters(2, 5, 32, 0.6),
    scale: [0.7, 1.6],
    footprint: 0.35,
    fadeDistance: 200,
  },
}

const deadwood = tree(
  0.004,
  0.6,
  4,
  30,
  [0.4, 2.5, 0.22, 5],
  [0.6, 4, 0.33, 8],
  [0.6, 0.7, 0.28],
  [1.2, 1, 0.38],
  [5, 1, 0.2],
  [9, 2, 0.27],
)

const table = {
  fern: {
    variants: 3,
    defaults: {
      density: 1,
      population: clusters(1, 3, 12, 0.7),
      scale: [0.75, 1.35],
      tilt: 0.3,
      footprint: 0.3,
      fadeDistance: 90,
    },
  },
  camellia: {
    variants: 2,
    defaults: {
      density: 0.22,
      population: clusters(1.5, 4, 30, 0.6),
      scale: [0.8, 1.4],
      footprint: 0.35,
      fadeDistance: 130,
      wind: { bend: 0.35 },
    },
  },
  leaves: {
    variants: 3,
    defaults: {
      density: 2.5,
      population: clusters(2, 5, 14, 0.7),
      tilt: 1,
      footprint: 0.25,
      fadeDistance: 40,
      castShadow: false,
      wind: { bend: 0 },
    },
  },
  flower: {
    variants: 4,
    defaults: {
      density: 4,
      population: clusters(1.5, 4.5, 10, 0.85),
      footprint: 0.05,
      fadeDistance: 70,
      castShadow: false,
      wind: { bend: 1.1 },
    },
  },
  reed: {
    variants: 2,
    defaults: {
      density: 2.5,
      population: clusters(1, 3, 30, 0.6),
      footprint: 0.15,
      fadeDistance: 110,
      wind: { bend: 0.6, frequency: [0.5, 0.7] },
    },
  },
  lupin: herb(2, 1.5, 110, 0.6),
  heather: herb(3, 1.6, 90, 0.15),
  cottongrass: herb(1, 4, 70, 1.2),
  taro: herb(2, 0.4, 90, 0.35, true),
  shrub,
  thorn: shrub,
  hedge: {
    variants: 3,
    defaults: { density: 0.02, scale: 1, footprint: 0.4, fadeDistance: 300, wind: { bend: 0.04 } },
  },
  rock: {
    variants: 3,
    defaults: {
      density: 0.15,
      population: clusters(1, 4, 24, 0.6),
      scale: [0.5, 2],
      tilt: 1,
      footprint: 0.45,
      fadeDistance: 150,
      wind: { bend: 0 },
    },
  },
  moss: {
    variants: 2,
    defaults: {
      density: 9,
      population: clusters(0.6, 1.8, 3, 0.7),
      facing: { type: 'wall' },
      scale: [0.7, 1.6],
      tilt: 1,
      footprint: 0.18,
      fadeDistance: 50,
      castShadow: false,
      wind: { bend: 0 },
    },
  },
  vine: {
    variants: 3,
    defaults: {
      density: 2,
      population: clusters(0.6, 1.8, 4, 0.6),
      facing: { type: 'ceiling' },
      scale: [0.6, 1.3],
      tilt: 0,
      footprint: 0.1,
      fadeDistance: 60,
      wind: { bend: 0.3, frequency: [0.4, 0.6] },
    },
  },
  spruce: tree(0.026, 0.65, 2.4, 42, [9, 2.4, 0.11], [17, 3.4, 0.2], [23, 4, 0.28], [28, 4.6, 0.38]),
  pine: tree(0.02, 0.6, 2.6, 42, [8, 2.4, 0.1], [16, 3.6, 0.19], [20, 4.4, 0.26], [23, 5.4, 0.35]),
  oak: tree(0.009, 0.55, 4.5, 34, [8, 3.2, 0.13], [14, 6, 0.32], [18, 7.5, 0.46], [19, 9.5, 0.7]),
  beech: tree(0.012, 0.6, 3.8, 38, [9, 3.2, 0.1], [17, 5.8, 0.24], [21, 7.2, 0.35], [25, 9, 0.5]),
  birch: tree(0.024, 0.45, 1.8, 38, [7, 2, 0.06], [13, 3.3, 0.12], [16, 4, 0.15], [19, 4.9, 0.21]),
  acacia: tree(0.0014, 0.6, 8, 25, [4, 2.6, 0.08], [6.5, 4.8, 0.17], [8, 6, 0.24], [10, 8, 0.34]),
  palm: tree(0.014, 0.45, 3, 28, [6, 3.6, 0.17], [10, 4.4, 0.16], [14, 5, 0.17], [18, 5.6, 0.19]),
  kapok: tree(0.008, 0.7, 5, 48, [11, 4, 0.12], [20, 7.5, 0.3], [26, 10, 0.48], [35, 13, 0.75]),
  banana: tree(0.06, 0.25, 1.6, 35, [2.6, 1.7, 0.06], [3.6, 2.2, 0.09], [4.4, 2.5, 0.11], [5.2, 2.7, 0.12]),
  deadwood: { ...deadwood, defaults: { ...deadwood.defaults, tint: '#fff', fadeDistance: 250 } },
} satisfies Record<string, Species>

export type SpeciesName = keyof typeof table
export const SPECIES: Record<SpeciesName, Species> = table
