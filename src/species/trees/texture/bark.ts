import { createRandom } from '../../../core/hash'
import { ease, mix, saturate } from '../../../core/scalar'
import type { Bitmap } from '../../toolkit/textures'
import type { Steps } from '../../runInSlices'
import type { BarkPattern } from '../TreeRecipe'

/** The pattern repeats for this many texels on both sides of its tile, so that filtering finds no seam. */
export const BARK_GUTTER = 16

type Field = (u: number, v: number) => number

function randomTable(seed: number, length: number): Float32Array {
  return Float32Array.from({ length }, createRandom(seed))
}

/** Value noise in 0..1 that repeats over the unit square. It can be read from -1 up. */
function tilingNoise(seed: number, across: number, along: number): Field {
  const values = randomTable(seed, across * along)
  return (u, v) => {
    const x = (u + 1) * across
    const y = (v + 1) * along
    const i = Math.floor(x)
    const j = Math.floor(y)
    const left = i % across
    const right = (i + 1) % across
    const lower = (j % along) * across
    const upper = ((j + 1) % along) * across
    const share = ease(x - i)
    return mix(
      mix(values[lower + left], values[lower + right], share),
      mix(values[upper + left], values[upper + right], share),
      ease(y - j),
    )
  }
}

/** Returns the height of the bark's plates, 0..1. They are Voronoi cells, each with a height of its own. */
function plateHeights({ plates: [across, along], furrow }: BarkPattern): Field {
  const points = randomTable(1, 3 * across * along)
  return (u, v) => {
    const x = (u + 1) * across
    const y = (v + 1) * along
    let nearest = 9
    let second = 9
    let lift = 0
    for (let j = Math.floor(y) - 1; j <= y + 1; j++) {
      for (let i = Math.floor(x) - 1; i <= x + 1; i++) {
        const at = 3 * (((j + along) % along) * across + ((i + across) % across))
        const dx = i + points[at] - x
        const dy = j + points[at + 1] - y
        const distance = dx * dx + dy * dy
        second = Math.min(second, Math.max(distance, nearest))
        if (distance >= nearest) continue
        nearest = distance
        lift = points[at + 2]
      }
    }
    return ease(saturate((Math.sqrt(second) - Math.sqrt(nearest)) / furrow)) * (0.7 + 0.3 * lift)
  }
}

/** Paints the bark with its relief as light and shade, since a normal map would also be paid for on every leaf. */
export function* paintBark({ data, width, height }: Bitmap, pattern: BarkPattern): Steps {
  const { relief, color, furrowColor } = pattern
  const period = width - 2 * BARK_GUTTER
  const plates = plateHeights(pattern)
  const [warp, fray, fibres, cracks] = [
    tilingNoise(2, 6, 12),
    tilingNoise(3, 28, 60),
    tilingNoise(4, 90, 60),
    tilingNoise(5, 26, 130),
  ]
  const marks = pattern.marks.map((mark, index) => ({ ...mark, noise: tilingNoise(10 + index, ...mark.count) }))
  const grain = createRandom(6)

  const heights = new Float32Array(period * height)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < period; x++) {
      const u = x / period
      const v = y / height
      const frayed = fray(u, v) - 0.5
      const plate = plates(u + 0.06 * (warp(u, v) - 0.5) + 0.022 * frayed, v + 0.006 * frayed)
      heights[y * period + x] =
        mix(0.8, plate, relief) * (1 + (0.25 + relief) * (0.3 * (fibres(u, v) - 0.5) + 0.3 * (cracks(u, v) - 0.5)))
    }
    yield
  }

  for (let y = 0; y < height; y++) {
    for (let x = 0; x < period; x++) {
      const here = heights[y * period + x]
      const above = heights[((y + 1) % height) * period + x]
      const beside = heights[y * period + ((x + 1) % period)]
      const light = 1 + 1.1 * (here - above) + 0.6 * (here - beside) + 0.14 * (grain() - 0.5)
      const share = saturate(here * 1.2)
      let red = mix(furrowColor[0], color[0], share)
      let green = mix(furrowColor[1], color[1], share)
      let blue = mix(furrowColor[2], color[2], share)
      const frayed =
        0.22 * (fray(x / period, y / height) - 0.5) + 0.12 * (fibres(x / period, y / height) - 0.5) + 0.2 * (here - 0.7)
      for (const mark of marks) {
        const amount =
          mark.opacity * saturate((mark.noise(x / period, y / height) + frayed - 0.9 + 0.8 * mark.cover) * 12)
        red = mix(red, mark.color[0], amount)
        green = mix(green, mark.color[1], amount)
        blue = mix(blue, mark.color[2], amount)
      }
      for (let column = (x + BARK_GUTTER) % period; column < width; column += period) {
        const at = 4 * (y * width + column)
        data[at] = 255 * saturate((red * light) / 255)
        data[at + 1] = 255 * saturate((green * light) / 255)
        data[at + 2] = 255 * saturate((blue * light) / 255)
        data[at + 3] = 255
      }
    }
    yield
  }
}

/** Paints the weathered end of a trunk, with its rings and the cracks that run across them. */
export function* paintEndGrain({ data, width, height }: Bitmap): Steps {
  const [wobble, cracks, stains] = [tilingNoise(1, 7, 5), tilingNoise(2, 70, 3), tilingNoise(3, 9, 9)]
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const radius = Math.hypot(x / width - 0.5, y / height - 0.5)
      const turn = Math.atan2(y - height / 2, x - width / 2) / (2 * Math.PI)
      const rings = Math.sin(150 * radius + 5 * wobble(turn, radius))
      const light =
        (0.7 + 0.13 * rings + 0.4 * stains(x / width, y / height)) * mix(0.35, 1, saturate(cracks(turn, radius) * 5))
      data.set([152 * light, 136 * light, 108 * light, 255], 4 * (y * width + x))
    }
    yield
  }
}
