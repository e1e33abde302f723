import type { Region } from '../core/region'

/** A rectangle on the map, and the heights that its contents lie between. */
export interface Box {
  region: Region
  low: number
  high: number
}

/** A point in the ground's space. Three's `Vector3` is one. */
export interface Position {
  x: number
  y: number
  z: number
}

/** An axis-aligned box in the ground's space. It is mutable, so that the frame loop can reuse one instance. */
export class Bounds implements Region {
  minX = 0
  minZ = 0
  maxX = 0
  maxZ = 0
  low = 0
  high = 0

  setFromBox(box: Box): this {
    const { region } = box
    this.minX = region.minX
    this.minZ = region.minZ
    this.maxX = region.maxX
    this.maxZ = region.maxZ
    this.low = box.low
    this.high = box.high
    return this
  }

  setFromPoint(point: Position): this {
    this.minX = this.maxX = point.x
    this.minZ = this.maxZ = point.z
    this.low = this.high = point.y
    return this
  }
}
