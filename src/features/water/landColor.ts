import { Color } from 'three'
import { bareGroundColor, SOIL } from '../../engine/environment/bareGroundColor'
import type { GroundPalette } from '../../engine/environment/GroundPalette'
import type { GroundTile } from '../../streaming/jobs/buildGround'

const paint = /* @__PURE__ */ new Color()

/** Estimates the colour of a tile as seen from afar. `u` and `v` run from 0 to 1 across it. */
export function landColor(
  { channels, cover, coverSize }: GroundTile,
  palette: GroundPalette,
  u: number,
  v: number,
  normalY: number,
  target: Color,
): Color {
  const texel = Math.round(v * (coverSize - 1)) * coverSize + Math.round(u * (coverSize - 1))
  bareGroundColor(normalY, target)
  for (let slot = 0; slot < channels.length; slot++) {
    const { kind } = channels[slot]
    const share = cover[((slot >> 2) * coverSize * coverSize + texel) * 4 + (slot & 3)] / 255
    if (share === 0 || (kind !== 'layer' && kind !== 'grass')) continue
    const { color, map } = palette.styleOf(channels[slot])
    // White over a map leaves the colour to the map, whose texels only the GPU has.
    const isUnknown = map.x >= 0 && color.x + color.y + color.z === 3
    target.lerp(isUnknown ? SOIL : paint.setRGB(color.x, color.y, color.z), share)
  }
  return target
}
