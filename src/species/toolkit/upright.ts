import { Vector3 } from 'three'
import { heading, type Sheet } from './sheets'

/** A picture of a shoot, seen from the side, that stands on its lower edge. */
export interface Upright {
  foot: Vector3
  /** From the foot to the top, in metres. */
  span: Vector3
  /** The compass angle along which its width lies. */
  turn: number
  halfWidth: number
  /** The middle of the picture's lower edge, half its width and its height, in UV. */
  cell: readonly [u: number, v: number, halfWidth: number, height: number]
  /** The card's outline, as shares of its height and of its width. A width of 0 makes a point. */
  rows: readonly (readonly [along: number, width: number])[]
  /** Multiplies the picture's red. */
  warmth: number
  /** The brightness at the foot and at the top. */
  light: readonly [number, number]
  /** The height of the whole plant, at which it bends most. */
  plantHeight: number
}

export function buildUpright({ foot, span, turn, halfWidth, cell, rows, warmth, light, plantHeight }: Upright): Sheet {
  const right = heading(turn, Math.PI / 2)
    .projectOnPlane(span)
    .normalize()
  return rows.map(([along, width]) =>
    (width === 0 ? [0] : [-width, width]).map((side) => {
      const position = foot
        .clone()
        .addScaledVector(span, along)
        .addScaledVector(right, side * halfWidth)
      const shade = light[0] + (light[1] - light[0]) * along
      return {
        position,
        // The plant is lit as one dome, whichever way each card faces.
        normal: new Vector3(position.x, plantHeight, position.z),
        uv: [cell[0] + side * cell[2], cell[1] + along * cell[3]],
        color: [shade * warmth, shade, shade],
        bend: (Math.max(0, position.y) / plantHeight) ** 3,
      }
    }),
  )
}
