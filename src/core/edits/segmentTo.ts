import type { Ground } from '../ground/Ground'
import { Site } from '../Site'
import type { StrokeEdit } from './editTypes'
import type { EditRecord } from './RecordTree'
import { Segment } from './segments'

/** Returns the four numbers that a stroke blends toward: an amount, and for a tint its red, green and blue. */
function valueOf({ mode, height, color }: StrokeEdit): number[] {
  if (mode !== 'tint') return [mode === 'height' ? height! : mode === 'add' ? 1 : 0, 0, 0, 0]
  const digits = String(color).slice(1)
  const hex =
    typeof color === 'number' ? color : parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16)
  return [1, (hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255]
}

/** Returns the segment that ends at the path's point `index`, with its bounds left at 0. The first has no length. */
export function segmentTo(stroke: StrokeEdit, index: number, serial = 0, surface?: Ground): EditRecord {
  const { path, pressures, strength, radius, softness } = stroke
  const ends = [Math.max(0, index - 1), index]
  const usesY = surface !== undefined && ends.every((at) => path[at].length === 3)
  const [from, to] = ends.map((at) => [
    path[at][0],
    usesY ? path[at][1] : 0,
    path[at].at(-1)!,
    strength * (pressures?.[at] ?? 1),
  ])
  const site = Object.assign(new Site(), { x: to[0], z: to[2] })
  const normal = usesY && surface.locate(site, to[1]) ? [site.normalX, site.normalY, site.normalZ] : [0, 0, 0]
  return [
    ...Array<number>(Segment.serial).fill(0),
    serial,
    ...from,
    ...to,
    radius,
    softness,
    Number(usesY),
    ...normal,
    ...valueOf(stroke),
  ]
}
