import { createRandom } from '../../core/hash'
import type { Steps } from '../runInSlices'
import { indexOf, noiseField, SIDE } from './noiseField'
import { ramp, speckle, type Relief, type Rgb } from './Relief'

const HUMUS: Rgb = [0.05, 0.036, 0.022]
const MOSS: Rgb = [0.055, 0.075, 0.02]
const TWIG: Rgb = [0.11, 0.085, 0.06]
const BROWNS: Rgb[] = [
  [0.17, 0.1, 0.048],
  [0.21, 0.115, 0.045],
  [0.12, 0.075, 0.042],
  [0.25, 0.175, 0.09],
  [0.3, 0.2, 0.06],
]
const LEAVES = 3000
/** One in this many pieces is a twig. */
const TWIG_EVERY = 30

/** Lays one leaf or twig. `age` is 1 for the lowest, which have rotted to the colour of the soil. */
function dropPiece(
  relief: Relief,
  random: () => number,
  isTwig: boolean,
  age: number,
  bed: Float32Array,
  mottle: Float32Array,
) {
  const [centerX, centerY] = [Math.floor(random() * SIDE), Math.floor(random() * SIDE)]
  // Leaves slide off the mounds, where moss shows.
  if (bed[indexOf(centerX, centerY)] > 0.7 + 1.6 * random()) return
  const length = isTwig ? 14 + 30 * random() : 8 + 8 * random()
  const width = isTwig ? 0.8 + random() : length * (0.4 + 0.22 * random())
  const turn = random() * 7
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)]
  const [bow, tilt, curl] = [random() - 0.5, random() - 0.5, random() - 0.35]
  const lobes = !isTwig && random() < 0.35 ? 0.2 : 0.03
  const color = isTwig ? TWIG : BROWNS[Math.floor(random() ** 1.7 * BROWNS.length)]
  const brightness = (0.8 + 0.4 * random()) * (1 - 0.5 * age)
  const base = 3 * bed[indexOf(centerX, centerY)] + 2 + 7 * (1 - age)
  const reach = Math.ceil(length)
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      const along = (x * cos + y * sin) / length
      const across = y * cos - x * sin - 0.35 * bow * length * along * along
      if (Math.abs(along) >= 1 || Math.abs(across) > 1.3 * width) continue
      const outline = isTwig
        ? 1 - 0.3 * along
        : (1 - along * along) * (1 - 0.3 * along) * (1 + lobes * Math.sin(13 * along))
      const side = Math.abs(across) / width
      const at = indexOf(centerX + x, centerY + y)
      const height =
        base + 0.4 * tilt * across + 3 * bow * along + (isTwig ? 2 - side * side : curl * width * side * side)
      if (side > outline || height < relief.heights[at]) continue
      const vein = isTwig
        ? 0
        : Math.max(ramp(0.9, 0.2, Math.abs(across)), 0.5 * ramp(0.6, 1, Math.sin(17 * along - 9 * side)))
      relief.heights[at] = height - 0.3 * vein
      relief.tint(
        at,
        color,
        brightness * (1 + 0.1 * mottle[at] + 0.3 * vein),
        Math.min(0.5 + (outline - side) * width, 1),
      )
      relief.roughness[at] = 0.75 + 0.25 * age
    }
  }
}

/** Paints a forest floor: fallen leaves and twigs on dark soil, with a little moss. */
export function* paintLitter(relief: Relief): Steps {
  const bed = yield* noiseField(51, 6, 6, 3, 0.5)
  const mottle = yield* noiseField(52, 60, 60, 3, 0.8)
  yield* relief.fill((at) => {
    const brightness = 1 + 0.15 * mottle[at] + 0.25 * speckle(at)
    relief.heights[at] = 3 * bed[at] + 0.6 * mottle[at]
    relief.tint(at, HUMUS, brightness)
    relief.tint(at, MOSS, brightness, ramp(0.6, 1.4, bed[at] + 0.3 * mottle[at]))
  })
  const random = createRandom(53)
  for (let piece = 0; piece < LEAVES; piece++) {
    dropPiece(relief, random, piece % TWIG_EVERY === 0, 1 - piece / LEAVES, bed, mottle)
    if (piece % 32 === 0) yield
  }
}
