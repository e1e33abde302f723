import type { Point } from './description/basicTypes'

/** Metres, as `[x, z]` or as `[x, y, z]`. */
type Position = readonly number[]

export type Path = readonly Position[]

/** Drops the height, if the position has one. */
export function toMapPoint(position: Position): Point {
  return [position[0], position.at(-1)!]
}

/** Returns the metres between two positions on the map, ignoring their heights. */
export function mapDistance(a: Position, b: Position): number {
  const x = b[0] - a[0]
  const z = b.at(-1)! - a.at(-1)!
  return Math.sqrt(x * x + z * z)
}

/** Returns the length of a path on the map, in metres. */
export function pathLength(path: Path): number {
  return path.reduce((sum, point, at) => sum + mapDistance(path[Math.max(at - 1, 0)], point), 0)
}
