import type { Steps } from '../runInSlices'
import { noiseField } from './noiseField'
import { ramp, speckle, type Relief, type Rgb } from './Relief'
import { scatterStones } from './stones'

const EARTH: Rgb = [0.2, 0.135, 0.08]
const DUST: Rgb = [0.3, 0.25, 0.185]
const GREYS: Rgb[] = [
  [0.33, 0.32, 0.3],
  [0.4, 0.37, 0.32],
  [0.24, 0.24, 0.245],
  [0.38, 0.31, 0.23],
  [0.52, 0.5, 0.46],
]

/** Paints crumbly earth of one colour, and returns its smooth shape and a fine noise for the stones. */
function* paintBed(relief: Relief, color: Rgb, swell: number) {
  const bed = yield* noiseField(11, 6, 6, 3, 0.5)
  const mottle = yield* noiseField(12, 40, 40, 4, 0.7)
  const damp = yield* noiseField(13, 7, 7, 6, 0.8)
  yield* relief.fill((at) => {
    bed[at] *= swell
    const clod = ramp(-0.2, 1.4, mottle[at] + 0.5 * damp[at])
    relief.heights[at] = bed[at] + 0.8 * mottle[at] + 1.4 * clod + 0.3 * speckle(at)
    relief.tint(at, color, 1 + 0.08 * damp[at] + 0.12 * clod + 0.16 * speckle(at))
  })
  return { bed, mottle }
}

/** Paints bare earth with clods and a few half-buried stones. */
export function* paintSoil(relief: Relief): Steps {
  const ground = { ...(yield* paintBed(relief, EARTH, 3)), thickness: 0.8, roughness: 0.95 }
  yield* scatterStones(relief, {
    ...ground,
    seed: 1,
    count: 2600,
    radius: [1.5, 7],
    isBroken: true,
    lift: 1.5,
    colors: [EARTH],
  })
  const colors = [DUST, ...GREYS].map(([r, g, b]): Rgb => [0.85 * r, 0.76 * g, 0.66 * b])
  yield* scatterStones(relief, {
    ...ground,
    seed: 2,
    count: 520,
    radius: [1.6, 12],
    isBroken: false,
    lift: 0.5,
    colors,
  })
}

/** Paints worn pebbles, trodden into dust. */
export function* paintGravel(relief: Relief): Steps {
  const ground = { ...(yield* paintBed(relief, DUST, 1.2)), thickness: 0.7, roughness: 0.8, colors: GREYS }
  yield* scatterStones(relief, { ...ground, seed: 3, count: 7000, radius: [2, 7], isBroken: true, lift: 2 })
  yield* scatterStones(relief, { ...ground, seed: 4, count: 2300, radius: [4, 15], isBroken: false, lift: 2.5 })
}

/** Paints a heap of sharp, broken slabs. */
export function* paintScree(relief: Relief): Steps {
  const colors = [GREYS[0], GREYS[0], GREYS[1], GREYS[2]]
  const ground = { ...(yield* paintBed(relief, [0.22, 0.205, 0.18], 2)), isBroken: true, roughness: 0.85, colors }
  yield* scatterStones(relief, { ...ground, seed: 5, count: 5500, radius: [3, 11], thickness: 0.7, lift: 4 })
  yield* scatterStones(relief, { ...ground, seed: 6, count: 620, radius: [9, 36], thickness: 0.55, lift: 6 })
}
