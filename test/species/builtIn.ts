import type { SpeciesName } from '../../src/core/species'

interface Expected {
  variants: number
  /** The most triangles at each level. */
  triangles: number[]
  /** The range for the distance from the origin to the far end, in metres. */
  height: [number, number]
}

export const BUILT_IN = Object.entries({
  fern: { variants: 3, triangles: [520, 130, 32], height: [0.75, 0.95] },
  camellia: { variants: 2, triangles: [900, 200, 50], height: [1.1, 1.3] },
  leaves: { variants: 3, triangles: [130, 40, 16], height: [0.03, 0.1] },
  flower: { variants: 4, triangles: [230, 60, 30], height: [0.55, 0.72] },
  reed: { variants: 2, triangles: [400, 120, 55], height: [1.2, 2.2] },
  shrub: { variants: 2, triangles: [900, 200, 50], height: [1.15, 1.45] },
  thorn: { variants: 2, triangles: [900, 200, 50], height: [1.1, 1.7] },
  lupin: { variants: 2, triangles: [200, 60, 24], height: [0.8, 1.1] },
  heather: { variants: 3, triangles: [130, 44, 16], height: [0.35, 0.55] },
  cottongrass: { variants: 1, triangles: [64, 32, 16], height: [0.35, 0.55] },
  taro: { variants: 2, triangles: [520, 160, 64], height: [1, 1.5] },
  hedge: { variants: 3, triangles: [900, 200, 50], height: [1.1, 1.3] },
  rock: { variants: 3, triangles: [900, 220, 55], height: [0.35, 0.8] },
  moss: { variants: 2, triangles: [180, 40, 20], height: [0.03, 0.1] },
  vine: { variants: 3, triangles: [280, 140, 35], height: [1, 2.5] },
} satisfies Partial<Record<SpeciesName, Expected>>) as [SpeciesName, Expected][]
