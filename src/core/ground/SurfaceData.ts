import type { Region } from '../region'

/** A run of a surface's triangles that come from one mesh and have one material. */
export interface SurfacePart {
  /** Its first triangle. It ends where the next part starts. */
  first: number
  /**
   * It is 0 if the mesh has normals. Otherwise they are computed from the faces: it is 1 if those wind
   * counter-clockwise, and −1 if clockwise.
   */
  winding: number
  bounds: Region
  isTransparent: boolean
}

/** A copy of the triangles of a user's object, in metres. It is plain data, so that it can be sent to workers. */
export interface SurfaceData {
  /** Three numbers for each vertex. */
  positions: Float32Array
  normals: Float32Array
  /** Three vertices for each triangle. The triangles' order seeds their plants. */
  corners: Uint32Array
  parts: SurfacePart[]
}

/** It has a 1 for each part that is in the set, and a 0 for the others. */
export type PartSet = Uint8Array

/**
 * What a plan needs to know about a user's object. Equal arguments return the same object, so that tiles stay valid.
 */
export interface Surface {
  readonly data: SurfaceData
  /** Returns one component of an attribute for each vertex. Throws if the meshes do not have it. */
  attribute(name: string, component: number): Float32Array
  /** Returns the parts that have a name from every list. Throws, naming the list's owner, on an unknown name. */
  partsNamed(lists: { owner: string; names: readonly string[] }[]): PartSet
  /** Returns the parts whose textures have v = 1 at the top. */
  flippedParts(): PartSet
}

export interface SurfaceOptions {
  /** The ground, from `readSurface`. */
  surface?: Surface
}
