import type { GrassProps } from './description/types'

export type PresetName = 'meadow' | 'lawn' | 'savanna' | 'wheat' | 'tundra' | 'painted'

type Given =
  'density' | 'height' | 'width' | 'color' | 'tipColor' | 'blade' | 'droop' | 'seedHeads' | 'clumping' | 'patchiness'
export type Preset = Required<Pick<GrassProps, Given>> & Omit<GrassProps, 'name' | 'preset'>

const meadow: Preset = {
  density: 140,
  height: 0.45,
  width: 0.022,
  color: '#35621a',
  tipColor: '#8fb63c',
  blade: 'curved',
  droop: 1,
  seedHeads: 0.025,
  clumping: 1,
  patchiness: 0.5,
  fadeDistance: 120,
}

/** In core, since a preset decides how many blades there are, and a server must agree. */
export const PRESETS: Record<PresetName, Preset> = {
  meadow,
  lawn: meadow,
  savanna: meadow,
  wheat: meadow,
  tundra: meadow,
  painted: meadow,
}

/** Cards per m², where a preset's blades are drawn as cards. */
export const BLADES_PER_CARD = 10
