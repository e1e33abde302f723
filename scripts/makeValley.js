// Writes public/valley.png, the stories' heightmap: node scripts/makeValley.js
import { encode } from 'fast-png'
import { writeFileSync } from 'node:fs'
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js'
import { MathUtils } from 'three'

const SIDE = 513
/** Metres between samples. */
const CELL = 2
const ROUNDS = 30
const NEIGHBOURS = [-1, 0, 1].flatMap((dz) =>
  [-1, 0, 1].filter((dx) => dx || dz).map((dx) => ({ offset: dz * SIDE + dx, length: Math.hypot(dx, dz) * CELL })),
)

const perlin = new ImprovedNoise()
const isEdge = (at) => at < SIDE || at >= SIDE * (SIDE - 1) || at % SIDE === 0 || at % SIDE === SIDE - 1

/** Each layer is turned its own way, or ridges would line up with the axes. */
function noise(x, z, metres, layer) {
  const [cos, sin] = [Math.cos(layer * 1.1) / metres, Math.sin(layer * 1.1) / metres]
  return perlin.noise(x * cos - z * sin + 31.3, x * sin + z * cos + 17.7, layer + 0.5)
}

/** A floor that winds along Z between ridges, and climbs to a peak at the −Z end. */
function uplift(x, z) {
  const across = Math.abs(x - 70 * Math.sin(z / 130) + 50 * noise(x, z, 160, 1))
  const side = MathUtils.smoothstep(across, 25, 400)
  const head = MathUtils.smoothstep(-z, 120, 480)
  const mountain = 1 - (1 - side) * (1 - 0.9 * head)
  let ridges = 0
  for (let octave = 0; octave < 5; octave++)
    ridges += (0.45 - Math.abs(noise(x, z, 260 / 2 ** octave, octave + 2))) / 2.1 ** octave
  const floor = (512 - z) * 0.022 + across * 0.03 + 4 * noise(x, z, 60, 8) + 0.5 * noise(x, z, 11, 9)
  return floor + mountain * (135 + 125 * ridges)
}

/** One round of the stream power law: the more land drains through a spot, the faster it sinks toward its outlet. */
function carve(heights) {
  const order = Uint32Array.from(heights.keys()).sort((a, b) => heights[b] - heights[a])
  const drained = new Float32Array(heights.length).fill(1)
  const outlets = new Array(heights.length)
  for (const at of order) {
    if (isEdge(at)) continue
    const falls = NEIGHBOURS.map(
      ({ offset, length }) => Math.max(0, (heights[at] - heights[at + offset]) / length) ** 4,
    )
    const total = falls.reduce((sum, fall) => sum + fall)
    if (total === 0) continue
    // Sharing the water among all the lower neighbours keeps gullies off the grid's axes.
    falls.forEach((fall, index) => (drained[at + NEIGHBOURS[index].offset] += (drained[at] * fall) / total))
    outlets[at] = NEIGHBOURS[falls.indexOf(Math.max(...falls))]
  }
  for (const at of order.reverse()) {
    if (!outlets[at]) continue
    const rate = (0.022 * Math.min(drained[at], 900) ** 0.5) / outlets[at].length
    heights[at] = (heights[at] + rate * heights[at + outlets[at].offset]) / (1 + rate)
  }
}

/** Soil creeps downhill, which rounds the banks and fills the pits. */
function creep(heights, rate) {
  return heights.map((height, at) => {
    if (isEdge(at)) return height
    const mean = NEIGHBOURS.reduce((sum, { offset }) => sum + heights[at + offset], 0) / NEIGHBOURS.length
    return MathUtils.lerp(height, mean, rate)
  })
}

const metres = (index) => (index - (SIDE - 1) / 2) * CELL
let heights = Float64Array.from({ length: SIDE * SIDE }, (_, at) =>
  uplift(metres(at % SIDE), metres(Math.floor(at / SIDE))),
)
for (let round = 0; round < ROUNDS; round++) {
  carve(heights)
  heights = creep(heights, 0.12)
}
heights = creep(heights, 0.8)

const low = heights.reduce((a, b) => Math.min(a, b))
const high = heights.reduce((a, b) => Math.max(a, b))
const data = Uint16Array.from(heights, (height) => Math.round(((height - low) / (high - low)) * 65535))
const png = encode({ width: SIDE, height: SIDE, depth: 16, channels: 1, data }, { zlib: { level: 9 } })
writeFileSync(new URL('../public/valley.png', import.meta.url), png)
console.log(`public/valley.png: ${(high - low).toFixed(0)} m from its lowest point to its highest, ${png.length} bytes`)
