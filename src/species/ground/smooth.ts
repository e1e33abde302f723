import type { Steps } from '../runInSlices'
import { cellField } from './cellField'
import { noiseField, SIDE } from './noiseField'
import { ramp, speckle, type Relief, type Rgb } from './Relief'
import { scatterStones } from './stones'

const WHITE: Rgb = [1, 1, 1]
const DARK_GRAINS: Rgb = [0.8, 0.76, 0.74]
const BLUE_SHADE: Rgb = [0.9, 0.94, 1]
const WET_MUD: Rgb = [0.6, 0.58, 0.55]

/** The height, 0..1, of a wave that the wind has made: a long slope up, and a short one down. */
function ripple(phase: number): number {
  const along = phase - Math.floor(phase)
  return along < 0.68 ? ramp(-0.1, 0.78, along) : ramp(1.04, 0.64, along)
}

/** Paints wind ripples, with dark grains in their troughs. */
export function* paintSand(relief: Relief): Steps {
  const bends = yield* noiseField(21, 6, 5, 3, 0.4)
  const swell = yield* noiseField(22, 5, 5, 3, 0.5)
  const mottle = yield* noiseField(23, 60, 60, 3, 0.8)
  yield* relief.fill((at, x, y) => {
    // Where one train of ripples gives way to a slightly finer one, their crests fork.
    const finer = ramp(-0.6, 0.6, swell[at])
    const phase = 0.55 * bends[at] + 0.02 * mottle[at]
    const wave = (1 - finer) * ripple((5 * x + 17 * y) / SIDE + phase) + finer * ripple((7 * x + 19 * y) / SIDE + phase)
    relief.heights[at] = 4 * wave + 3 * swell[at] + 0.12 * mottle[at] + 0.14 * speckle(at)
    const brightness = 1 + 0.02 * mottle[at] + 0.1 * speckle(at)
    relief.tint(at, WHITE, brightness)
    relief.tint(at, DARK_GRAINS, brightness, 0.55 * ramp(0.5, 0, wave))
    relief.roughness[at] = 0.9
  })
  const pebbles = {
    seed: 7,
    count: 110,
    radius: [1, 3.5],
    isBroken: false,
    thickness: 0.7,
    lift: 0,
    roughness: 0.8,
  } as const
  yield* scatterStones(relief, {
    ...pebbles,
    bed: relief.heights,
    mottle,
    colors: [
      [0.6, 0.62, 0.7],
      [1.2, 1.3, 1.5],
    ],
  })
}

/** Paints snow that the wind has packed into low drifts and crusts. */
export function* paintSnow(relief: Relief): Steps {
  const drifts = yield* noiseField(31, 4, 6, 4, 0.42)
  const crusts = yield* noiseField(32, 5, 13, 5, 0.55)
  const grains = yield* noiseField(33, 70, 70, 3, 0.8)
  yield* relief.fill((at) => {
    const crust = ripple(0.45 * crusts[at]) * ramp(-1, 1, drifts[at])
    relief.heights[at] = 5 * drifts[at] + 1.7 * crust + 0.16 * grains[at] + 0.1 * speckle(at)
    relief.tint(at, WHITE, 1 + 0.02 * speckle(at))
    relief.tint(at, BLUE_SHADE, 1, 0.5 * ramp(0.5, -2, drifts[at]))
    relief.roughness[at] = speckle(at) > 0.97 ? 0.3 : 0.7
  })
}

/** Paints mud that has dried and cracked where it is high, and is still wet where it is low. */
export function* paintMud(relief: Relief): Steps {
  const level = yield* noiseField(41, 5, 5, 5, 0.5)
  const mottle = yield* noiseField(42, 22, 22, 5, 0.6)
  const plates = yield* cellField(43, 15, 15, mottle, 1.4)
  yield* relief.fill((at) => {
    const dry = ramp(-0.5, 0.7, level[at])
    const puddle = ramp(-0.95, -1.25, level[at] + 0.15 * mottle[at])
    const crack = ramp(0.3 + 1.5 * dry, 0.2, plates.borders[at]) * dry
    // A plate curls up at its rim as it dries.
    const plate = dry * (1.1 * ramp(7, 1, plates.borders[at]) + 0.06 * plates.planes[at]) - 4 * crack
    const lumps = (1.2 - 0.8 * dry) * mottle[at] + 0.12 * speckle(at)
    relief.heights[at] = 3.5 * Math.max(level[at], -1.1) + plate + lumps * (1 - puddle)
    const brightness = 1 + (0.04 * mottle[at] + 0.07 * speckle(at)) * (1 - puddle) + 0.06 * dry * plates.values[at]
    relief.tint(at, WHITE, brightness * (1 - 0.6 * crack))
    relief.tint(at, WET_MUD, brightness, 1 - dry)
    relief.roughness[at] = 0.55 + 0.42 * dry - 0.3 * puddle
  })
}
