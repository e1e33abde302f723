import type { Steps } from '../runInSlices'
import { cellField } from './cellField'
import { indexOf, noiseField, SIDE } from './noiseField'
import { ramp, speckle, type Relief, type Rgb } from './Relief'

const GREY: Rgb = [1, 1, 1.02]
const RUST: Rgb = [1.16, 1.04, 0.82]
const STAIN: Rgb = [0.6, 0.61, 0.64]
const LICHEN: Rgb = [1.35, 1.4, 1.15]

/**
 * Paints a rock face: upright buttresses, cut into beds and then into chips. The ground reads it at three scales, so
 * nothing in it has a size of its own.
 */
export function* paintRock(relief: Relief): Steps {
  const bends = yield* noiseField(1, 6, 6, 6, 0.55)
  const weathering = yield* noiseField(2, 5, 5, 7, 0.72)
  const stains = yield* noiseField(3, 22, 3, 4, 0.7)
  const strata = yield* noiseField(4, 2, 17, 4, 0.75)
  const grain = yield* noiseField(8, 110, 110, 2, 0.9)
  const buttresses = yield* cellField(5, 6, 3, bends, 11)
  const beds = yield* cellField(6, 9, 17, weathering, 4)
  const chips = yield* cellField(7, 37, 29, weathering, 2.5)
  yield* relief.fill((at, x, y) => {
    // The strata are faulted from one buttress to the next.
    const stratum = strata[indexOf(x, Math.round(y + 5 * bends[at] + 20 * buttresses.values[at]))]
    const broken = ramp(-0.9, 0.9, weathering[indexOf(y, x)])
    const joint = ramp(2.6, 0, buttresses.borders[at]) * ramp(-0.9, 0.6, stains[indexOf(x + SIDE / 2, y)])
    const crack = ramp(1.1, 0, beds.borders[at]) * ramp(0, 1.2, weathering[at])
    relief.heights[at] =
      0.36 * buttresses.planes[at] +
      0.3 * Math.min(buttresses.borders[at], 22) +
      0.32 * beds.planes[at] +
      1.2 * beds.values[at] +
      (0.12 + 0.4 * broken) * (chips.planes[at] + 1.5 * chips.values[at]) +
      1.5 * ramp(-0.3, 0.3, stratum) +
      1.9 * weathering[at] -
      2.5 * joint -
      1.2 * crack +
      0.22 * grain[at]
    const tone = 0.08 * buttresses.values[at] + 0.07 * beds.values[at] + 0.07 * chips.values[at] * broken
    const brightness = Math.exp(
      tone + 0.07 * (stratum + weathering[at]) + 0.06 * speckle(at) - 0.2 * joint - 0.15 * crack + 0.05 * grain[at],
    )
    relief.tint(at, GREY, brightness)
    relief.tint(at, RUST, brightness, 0.7 * ramp(0, 1.8, bends[at] + 0.6 * beds.values[at]))
    relief.tint(at, STAIN, brightness, 0.6 * ramp(0.3, 1.8, stains[at]))
    // Lichen grows in pale crusts.
    relief.tint(at, LICHEN, 1, 0.5 * ramp(1.3, 1.6, weathering[indexOf(3 * x, 3 * y)] - 0.6 * bends[at]))
    relief.roughness[at] = 0.85
  })
}
