import type { GrassProps } from './description/types'

export type PresetName = 'meadow' | 'lawn' | 'savanna' | 'wheat' | 'tundra' | 'painted'

type Given =
  'density' | 'height' | 'width' | 'color' | 'tipColor' | 'blade' | 'droop' | 'seedHeads' | 'clumping' | 'patchiness'
export type Preset = Required<Pick<GrassProps, Given>> & Omit<GrassProps, 'name' | 'preset'>

const meadow: Preset = {
  density: 140,
  height: 0.45,
  width: 0.024,
  color: '#3f6b26',
  tipColor: '#92b550',
  blade: 'curved',
  droop: 1,
  seedHeads: 0.025,
  clumping: 1,
  patchiness: 0.5,
  fadeDistance: 120,
}

/** Presets are in the core because they decide where blades stand, and a server must compute the same. */
export const PRESETS: Record<PresetName, Preset> = {
  meadow,
  lawn: {
    ...meadow,
    density: 900,
    height: 0.09,
    width: 0.009,
    color: '#466f2a',
    tipColor: '#7ca845',
    droop: 0.8,
    seedHeads: 0,
    clumping: 0.15,
    patchiness: 0.2,
    scale: [0.88, 1.12],
    fadeDistance: 40,
    wind: { bend: 0.3 },
  },
  savanna: {
    ...meadow,
    density: 150,
    height: 0.62,
    width: 0.016,
    color: '#7d6a30',
    tipColor: '#d3b570',
    droop: 1.1,
    seedHeads: 0.12,
    patchiness: 0.3,
    fadeDistance: 140,
    scale: { base: 0.15, amplitude: 1.7, frequency: 0.6 },
  },
  wheat: {
    ...meadow,
    density: 200,
    height: 0.9,
    width: 0.018,
    color: '#7d6828',
    tipColor: '#c9a557',
    droop: 0.55,
    seedHeads: 0.8,
    clumping: 0.1,
    patchiness: 0.25,
    scale: [0.92, 1.08],
    fadeDistance: 140,
    wind: { bend: 0.55, frequency: [0.6, 0.75] },
  },
  tundra: {
    ...meadow,
    density: 260,
    height: 0.2,
    width: 0.014,
    color: '#8d8d68',
    tipColor: '#d9d2ae',
    droop: 1.3,
    seedHeads: 0.03,
    patchiness: 0.7,
    fadeDistance: 70,
    wind: { bend: 0.6 },
    scale: { base: 0.2, amplitude: 1.7, frequency: 0.9 },
    tint: {
      gradient: ['#c49c80', '#ccb085', '#c0bb8c', '#a3b384', '#b3bda2'],
      at: { base: -0.55, amplitude: 2.1, frequency: 0.16 },
    },
  },
  painted: {
    ...meadow,
    density: 120,
    height: 0.5,
    width: 0.055,
    blade: 'flat',
    colorMap: true,
    droop: 0.4,
    seedHeads: 0,
    clumping: 0.35,
    patchiness: 0,
  },
}

/** The blades that one card stands in for. */
export const BLADES_PER_CARD = 10
