import type { Bitmap } from './textures'

export type Rgb = readonly [number, number, number]

/** A leaf, petal or stalk, measured in texels. `along` runs 0..1 from base to tip, and `across` -1..1. */
export interface Stroke {
  x: number
  y: number
  /** Radians from +v toward +u. */
  angle: number
  length: number
  halfWidth: number
  /** The share of `halfWidth` at each point. A pointed oval by default. */
  outline?: (along: number) => number
  /** sRGB, 0..255. */
  color: Rgb
  tipColor?: Rgb
  /** Multiplies the colour. */
  shade?: (along: number, across: number) => number
}

export function createBitmap(width: number, height: number): Bitmap {
  return { data: new Uint8Array(width * height * 4), width, height }
}

const pointedOval = (along: number): number => 2.6 * Math.sqrt(along) * (1 - along)
export const stalk = (along: number): number => 1 - 0.6 * along

export function scaleColor([red, green, blue]: Rgb, factor: number): Rgb {
  return [red * factor, green * factor, blue * factor]
}

/** Paints over what is there. Edges are soft by a texel, which keeps a magnified cut-out smooth. */
export function paint({ data, width, height }: Bitmap, stroke: Stroke): void {
  const { x, y, angle, length, halfWidth, outline = pointedOval, color, tipColor = color, shade } = stroke
  const sin = Math.sin(angle)
  const cos = Math.cos(angle)
  const reach = halfWidth + 1
  const padX = Math.abs(cos) * reach
  const padY = Math.abs(sin) * reach
  const left = Math.max(0, Math.floor(x + Math.min(0, sin * length) - padX))
  const right = Math.min(width, x + Math.max(0, sin * length) + padX)
  const bottom = Math.max(0, Math.floor(y + Math.min(0, cos * length) - padY))
  const top = Math.min(height, y + Math.max(0, cos * length) + padY)

  // Outlines are costly and vary only along the stroke, so they are sampled once a texel.
  const steps = Math.ceil(length)
  const edges: number[] = []
  for (let step = 0; step <= steps; step++) edges.push(halfWidth * outline(step / steps))
  const [red, green, blue] = color
  const [redGain, greenGain, blueGain] = [tipColor[0] - red, tipColor[1] - green, tipColor[2] - blue]

  for (let row = bottom; row < top; row++) {
    for (let column = left; column < right; column++) {
      const along = ((column + 0.5 - x) * sin + (row + 0.5 - y) * cos) / length
      const side = (column + 0.5 - x) * cos - (row + 0.5 - y) * sin
      if (along <= 0 || along >= 1 || Math.abs(side) > reach) continue
      const step = Math.floor(along * steps)
      const edge = edges[step] + (edges[step + 1] - edges[step]) * (along * steps - step)
      const cover = Math.min(1, edge - Math.abs(side) + 0.5)
      if (cover <= 0) continue

      const light = shade ? shade(along, side / (edge + 0.5)) : 1
      const at = (row * width + column) * 4
      const alpha = cover + (data[at + 3] / 255) * (1 - cover)
      const share = cover / alpha
      data[at] += (Math.min(255, (red + redGain * along) * light) - data[at]) * share
      data[at + 1] += (Math.min(255, (green + greenGain * along) * light) - data[at + 1]) * share
      data[at + 2] += (Math.min(255, (blue + blueGain * along) * light) - data[at + 2]) * share
      data[at + 3] = alpha * 255 + 0.5
    }
  }
}
