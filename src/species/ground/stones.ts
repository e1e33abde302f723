import { createRandom } from '../../core/hash'
import type { Steps } from '../runInSlices'
import { indexOf, SIDE } from './noiseField'
import { speckle, type Relief, type Rgb } from './Relief'

export interface Stones {
  seed: number
  count: number
  /** The least and greatest radius, in texels. Small stones are far more common. */
  radius: readonly [number, number]
  /** Broken stones have flat faces and sharp edges. The others are worn round. */
  isBroken: boolean
  /** The height of a stone, as a share of its radius. */
  thickness: number
  /** The height of the ground that they lie in, and how far above it a stone may be lifted by those beneath. */
  bed: Float32Array
  lift: number
  colors: readonly Rgb[]
  /** Noise that mottles and dents them. */
  mottle: Float32Array
  roughness: number
}

const FACES = 6

/** Drops stones onto the relief. Each shows where it is higher than what is there. */
export function* scatterStones(relief: Relief, stones: Stones): Steps {
  const {
    radius: [least, most],
    isBroken,
    mottle,
    colors,
  } = stones
  const { heights } = relief
  const random = createRandom(stones.seed)
  // Each face has the x and y of its outward normal, divided by its distance from the centre, and its steepness.
  const faces = new Float32Array(FACES * 3)
  for (let stone = 0; stone < stones.count; stone++) {
    const radius = least * (most / least) ** (random() ** 2.5)
    const [centerX, centerY] = [Math.floor(random() * SIDE), Math.floor(random() * SIDE)]
    const turn = random() * 7
    const [cos, sin] = [Math.cos(turn) / radius, Math.sin(turn) / radius]
    const narrowing = 1 + 0.8 * random()
    const [tiltX, tiltY] = [random() - 0.5, random() - 0.5]
    const base = stones.bed[indexOf(centerX, centerY)] + stones.lift * random()
    const thickness = radius * stones.thickness * (0.7 + 0.6 * random())
    const color = colors[Math.floor(random() ** 1.6 * colors.length)]
    const brightness = 0.75 + 0.5 * random()
    for (let face = 0; face < FACES; face++) {
      const angle = ((face + 0.8 * random()) / FACES) * 2 * Math.PI
      const distance = 0.65 + 0.35 * random()
      faces.set([Math.cos(angle) / distance, Math.sin(angle) / distance, 1.2 + 4 * random() ** 2], face * 3)
    }
    const reach = Math.ceil(radius * 1.2)
    for (let y = -reach; y <= reach; y++) {
      for (let x = -reach; x <= reach; x++) {
        const u = x * cos + y * sin
        const v = (y * cos - x * sin) * narrowing
        if (u * u + v * v > 1.44) continue
        let outline = 0
        let rise = 0.8 + u * tiltX + v * tiltY
        for (let face = 0; face < faces.length; face += 3) {
          const outward = u * faces[face] + v * faces[face + 1]
          outline = Math.max(outline, outward)
          rise = Math.min(rise, (1 - outward) * faces[face + 2])
        }
        if (!isBroken) rise = Math.sqrt(Math.max(1 - 0.4 * outline * outline - 0.75 * (u * u + v * v), 0))
        if (rise <= 0) continue
        const at = indexOf(centerX + x, centerY + y)
        // Each stone reads its own part of the noise, so that no pattern runs on from one to the next.
        const spots = mottle[indexOf(x + 37 * stone, y + 91 * stone)]
        const height = base + thickness * rise + 0.018 * radius * spots
        if (height <= heights[at]) continue
        // The foot of a stone is dusty with the ground that it lies in.
        relief.tint(
          at,
          color,
          brightness * (1 + 0.09 * spots + 0.07 * speckle(at)),
          Math.min(0.45 + 0.5 * (height - heights[at]), 1),
        )
        heights[at] = height
        relief.roughness[at] = stones.roughness
      }
    }
    if (stone % 64 === 0) yield
  }
}
