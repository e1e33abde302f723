import type { Region } from '../region'

/** A vertex of the finest lattice, while it is being shaped. One object is reused for all of them. */
export interface Vertex {
  x: number
  z: number
  height: number
  /** 0..1: how much an earlier earthwork needs the height to stay. Later ones keep their banks short where it is 1. */
  firmness: number
}

/**
 * Something that shapes a heightfield: levelled areas, water or roads, which apply in that order. Each has a bed, where
 * it sets the height, and a bank, over which that height eases into the ground's.
 */
export interface Earthwork {
  shape(vertex: Vertex): void
  /** Returns a string that changes whenever its effect in the region does. It is empty where it has none. */
  signature(region: Region): string
  /** False only if it leaves every height in the region as it is. */
  touches(region: Region): boolean
}
