import { Vector3 } from 'three'
import { scaleColor } from './paint'
import { followArch, times, type Arch, type Sheet, type Vertex } from './sheets'

export interface Stem {
  arch: Arch
  /** Each ring's place along the arch, 0..1, and its radius in metres. Radius 0 makes a point. */
  rings: [along: number, radius: number][]
  /** The number of sides. Two make a flat ribbon, which is good enough at a distance. */
  sides: number
  /**
   * An opaque spot of the texture. With one UV for the whole stem the GPU reads the finest mip, so stems never fade
   * out.
   */
  uv: Vertex['uv']
  finish(position: Vector3): Pick<Vertex, 'color' | 'bend'>
}

export function buildStem({ arch, rings, sides, uv, finish }: Stem): Sheet {
  return rings.map(([along, radius]) => {
    const { position: center, tangent, side } = followArch(arch, along)
    const corners = radius === 0 ? 1 : sides === 2 ? 2 : sides + 1
    return times(corners, (corner) => {
      const outward = side.clone().applyAxisAngle(tangent, (2 * Math.PI * corner) / sides)
      const position = center.clone().addScaledVector(outward, radius)
      const normal = new Vector3(0, 1, 0).addScaledVector(outward, corners > 2 ? 0.8 : 0)
      const { color, bend } = finish(position)
      // A ribbon has no shaded side, so it is darkened to match a round stem.
      return { position, normal, uv, color: scaleColor(color, sides === 2 ? 0.8 : 1), bend }
    })
  })
}
