import type { LayerPreset } from '../../core/description/types'
import type { Steps } from '../runInSlices'
import { paintLitter } from './litter'
import { packRelief } from './packRelief'
import { Relief } from './Relief'
import { paintRock } from './rock'
import { paintMud, paintSand, paintSnow } from './smooth'
import { paintGravel, paintScree, paintSoil } from './stony'

interface GroundPreset {
  paint(relief: Relief): Steps
  /** Its average colour. */
  color: number
  /** Metres that the image spans. */
  size: number
  /** 0..1: the contrast of its height map. Where layers blend, smooth materials fill the gaps of bumpy ones. */
  bumpiness: number
  /** How strongly enlarged copies of the image are laid over it, so that it still has features from afar. */
  enlarged: number
}

export const GROUND_PRESETS: Record<LayerPreset, GroundPreset> = {
  soil: { paint: paintSoil, color: 0x7a6c57, size: 2, bumpiness: 0.7, enlarged: 0.3 },
  rock: { paint: paintRock, color: 0x8a8880, size: 4.5, bumpiness: 1, enlarged: 1 },
  scree: { paint: paintScree, color: 0x8d8b81, size: 4, bumpiness: 1, enlarged: 0.55 },
  gravel: { paint: paintGravel, color: 0x918a78, size: 1.6, bumpiness: 1, enlarged: 0.3 },
  sand: { paint: paintSand, color: 0xc2ab84, size: 2.4, bumpiness: 0.3, enlarged: 0.2 },
  mud: { paint: paintMud, color: 0x6c5e4e, size: 3, bumpiness: 0.5, enlarged: 0.35 },
  snow: { paint: paintSnow, color: 0xe6eaf0, size: 5, bumpiness: 0.35, enlarged: 0.7 },
  litter: { paint: paintLitter, color: 0x665e48, size: 2, bumpiness: 0.9, enlarged: 0.25 },
}

/** Paints a preset's two images, as `packRelief` describes them. */
export function* paintPreset(name: LayerPreset): Steps<Uint8Array> {
  const { paint, bumpiness } = GROUND_PRESETS[name]
  const relief = new Relief()
  yield* paint(relief)
  return yield* packRelief(relief, bumpiness)
}
