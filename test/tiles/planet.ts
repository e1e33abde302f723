import { encode } from 'fast-png'
import { grid, RGB_OF } from '../formats/land'

const EQUATOR = 2 * Math.PI * 6_378_137

/**
 * A made-up planet, cut into tiles by the XYZ rules with no code of the library's.
 * `altitude` takes true metres east and south of `origin`, and the zoom, so that a test can tell zooms apart.
 */
export function planet({ origin, altitude, size = 64, border = 0, encoding = 'terrarium' }) {
  const latitude = (origin[1] * Math.PI) / 180
  const around = EQUATOR * Math.cos(latitude)
  const centre = [(origin[0] + 180) / 360, (1 - Math.log(Math.tan(Math.PI / 4 + latitude / 2)) / Math.PI) / 2]
  return {
    /** The name, z/x/y, of the tile under a point. */
    tileAt: (zoom, x, z) =>
      [zoom, ...[x, z].map((at, axis) => Math.floor((centre[axis] + at / around) * 2 ** zoom))].join('/'),
    png(name) {
      const [zoom, x, y] = name.split('/').map(Number)
      const side = size + 2 * border
      const pixels = grid(side, side, (column, row) => {
        const east = (x + (column - border + 0.5) / size) / 2 ** zoom - centre[0]
        const south = (y + (row - border + 0.5) / size) / 2 ** zoom - centre[1]
        const metres = altitude((east - Math.round(east)) * around, south * around, zoom)
        return RGB_OF[encoding](Math.min(8000, Math.max(-5000, metres)))
      })
      return encode({ width: side, height: side, channels: 3, data: Uint8Array.from(pixels.flat()) })
    },
  }
}
