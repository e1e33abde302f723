import { mix, saturate } from '../../../core/scalar'
import { createBetween } from '../../toolkit/assembleSpecies'
import { paint, scaleColor, type Rgb, type Stroke } from '../../toolkit/paint'
import type { Bitmap } from '../../toolkit/textures'
import type { Steps } from '../../runInSlices'
import type { SprigPattern } from '../TreeRecipe'

/** A twig is painted in straight pieces of this many texels. */
const PIECE = 8
/** The sprig grows from the bitmap's first corner to the opposite one, which leaves least of a card empty. */
const DIAGONAL = Math.PI / 4

function mixColors(from: Rgb, to: Rgb, share: number): Rgb {
  return [mix(from[0], to[0], share), mix(from[1], to[1], share), mix(from[2], to[2], share)]
}

/** Paints a branching twig, and its leaves if the pattern has any. */
export function* paintSprig(bitmap: Bitmap, pattern: SprigPattern): Steps {
  const { forkGaps, forkLengths, forkAngle, curl, twigWidth, twigColor, leaf } = pattern
  const between = createBetween(3)
  const size = bitmap.width
  const leaves: (Stroke & { layer: number })[] = []
  const border = size / 48
  const roomAt = (x: number, y: number) => Math.min(x, y, size - x, size - y) - border

  function addLeaf(x: number, y: number, angle: number, youth: number, twigLight: number): void {
    const { length: fullLength, halfWidth, outline, shade, colors } = leaf!
    const scale = between(0.72, 1.1)
    const length = fullLength * scale
    if (roomAt(x + Math.sin(angle) * length, y + Math.cos(angle) * length) < 0) return
    if (roomAt(x + (Math.sin(angle) * length) / 2, y + (Math.cos(angle) * length) / 2) < halfWidth) return
    // Leaves that lie under others are darker, and those seen at a slant are narrower.
    const layer = between(0, 1)
    const light = twigLight * mix(0.74, 1.14, layer)
    const color = scaleColor(mixColors(...colors, saturate(0.6 * youth + between(-0.15, 0.45))), light)
    const slant = between(0.6, 1.05)
    leaves.push({
      x,
      y,
      angle,
      length,
      halfWidth: halfWidth * scale * slant,
      outline,
      shade,
      color: scaleColor(color, 0.9),
      tipColor: scaleColor(color, 1.08),
      layer,
    })
  }

  function* growTwig(startX: number, startY: number, startAngle: number, longest: number, order: number): Steps {
    // Each twig stops at its own distance from the border, so that the card's edge does not show.
    const margin = (leaf?.length ?? 0) * 0.5 + (order > 0 ? between(0, 0.09 * size) : 0)
    const points = [{ x: startX, y: startY, angle: startAngle }]
    for (let { x, y, angle } = points[0]; points.length * PIECE < longest;) {
      const room = roomAt(x, y)
      x += Math.sin(angle) * PIECE
      y += Math.cos(angle) * PIECE
      if (roomAt(x, y) < Math.min(margin, room)) break
      angle += Math.sin(DIAGONAL - angle) * ((order > 0 ? curl : 2) * (PIECE / 100)) + between(-0.08, 0.08)
      points.push({ x, y, angle })
    }
    const length = (points.length - 1) * PIECE
    if (length < 2 * PIECE) return
    const pointAt = (distance: number) => {
      const { x, y, angle } = points[Math.floor(distance / PIECE)]
      return { x: x + Math.sin(angle) * (distance % PIECE), y: y + Math.cos(angle) * (distance % PIECE), angle }
    }
    points.slice(0, -1).forEach((point, index) => {
      const halfWidth = Math.max(0.6, twigWidth * Math.sqrt((length - index * PIECE) / size))
      paint(bitmap, { ...point, length: PIECE + 1, halfWidth, outline: () => 1, color: twigColor })
    })
    yield

    let side = between(0, 1) < 0.5 ? -1 : 1
    if (leaf) {
      // Each twig has its own brightness, which still shows when its leaves are too small to see.
      const light = between(0.84, 1.12) * mix(0.82, 1.08, (startX + startY + length) / (1.5 * size))
      for (let back = 0; back < Math.min(leaf.within, length - leaf.gap); back += leaf.gap * between(0.6, 1.4)) {
        const { x, y, angle } = pointAt(length - back)
        // The last leaves close in around the twig's end.
        const turn = (side = -side) * between(...leaf.angle) * Math.min(1, 0.25 + back / (0.5 * leaf.length))
        addLeaf(x, y, angle + turn, saturate(1 - back / (0.12 * size)), light)
      }
    }
    const gap = forkGaps[order]
    for (let along = gap * between(0.7, 1.2); along < length - 0.6 * gap; along += gap * between(0.6, 1.3)) {
      const { x, y, angle } = pointAt(along)
      const reach = Math.min(forkLengths[order], 0.8 * (length - along) + 0.5 * gap) * between(0.7, 1.1)
      yield* growTwig(x, y, angle + (side = -side) * forkAngle * between(0.8, 1.2), reach, order + 1)
    }
  }

  yield* growTwig(border, border, DIAGONAL, 2 * size, 0)
  leaves.sort((a, b) => a.layer - b.layer)
  for (const stroke of leaves) yield paint(bitmap, stroke)
}

/** Where each sprig of a bough has its centre, in shares of the bitmap, and how far it is turned. */
const BOUGH_SPRIGS = [
  [0.3, 0.3, 0],
  [0.28, 0.64, 0.55],
  [0.66, 0.28, -0.55],
  [0.5, 0.5, 0.15],
  [0.52, 0.73, 0.3],
  [0.74, 0.66, -0.15],
]

/** Paints a bough as copies of the sprig, which must be half its size, so that both have the same leaves and colour. */
export function* paintBough({ data, width }: Bitmap, sprig: Bitmap): Steps {
  const border = width / 40
  const half = sprig.width / 2
  for (const [centerX, centerY, turn] of BOUGH_SPRIGS) {
    const [sin, cos] = [Math.sin(turn), Math.cos(turn)]
    for (let y = Math.ceil(border); y < width - border; y++) {
      for (let x = Math.ceil(border); x < width - border; x++) {
        const dx = x - centerX * width
        const dy = y - centerY * width
        const column = Math.floor(half + dx * cos + dy * sin)
        const row = Math.floor(half + dy * cos - dx * sin)
        if (column < 0 || row < 0 || column >= sprig.width || row >= sprig.width) continue
        const from = 4 * (row * sprig.width + column)
        const to = 4 * (y * width + x)
        if (sprig.data[from + 3] <= Math.min(data[to + 3], 127)) continue
        for (let channel = 0; channel < 4; channel++) data[to + channel] = sprig.data[from + channel]
      }
    }
    yield
  }
}
