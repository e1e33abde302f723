import type { ClusterPopulation, LookProps, PlacementProps } from './description/types'

/**
 * A built-in plant's defaults. They are in the core, so that a server can place plants without building their models.
 */
export interface Species {
  variants: number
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
  shrub: {
    variants: 2,
    defaults: {
      density: 0.18,
      population: clusters(2, 5, 32, 0.6),
      scale: [0.7, 1.6],
      footprint: 0.35,
      fadeDistance: 200,
      wind: { bend: 0.35 },
    },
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
} satisfies Record<string, Species>

export type SpeciesName = keyof typeof table
export const SPECIES: Record<SpeciesName, Species> = table
