/** Texels along the side of a patch's map of depths. The outer ones lie on its edges. */
export const DEPTH_TEXELS = 129
/** The byte that stands for no depth. Higher ones are under water. */
export const DRY = 127

/** The places of a vertex's numbers. X and z count from the patch's corner. */
export const PatchVertex = {
  x: 0,
  y: 1,
  z: 2,
  flowX: 3,
  flowZ: 4,
  /** 1 at the foot of a skirt, and 0 on the surface. */
  skirt: 5,
  /** The places in `water` of the sea or lake and of the river whose looks are mixed here, and the river's share. */
  still: 6,
  river: 7,
  riverShare: 8,
  length: 9,
} as const

/** All the water over one rectangle of ground, as one surface. Its arrays are fields of the tile, to be transferred. */
export interface WaterPatch {
  /** Each depth d is stored as `DRY × (1 + d / (|d| + waterScale))`, which is finest at the shore. */
  waterDepths: Uint8Array
  waterScale: number
  waterVertices: Float32Array
  waterIndices: Uint16Array
  /** Triangles that hang from the edges, to fill the cracks between patches. */
  waterSkirts: Uint16Array
  /** The mean level of its water, and its area in m². */
  waterLevel: number
  waterArea: number
}
