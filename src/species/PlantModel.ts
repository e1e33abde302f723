import type { BufferGeometry, Material, Matrix4 } from 'three'

/**
 * One draw's worth of a plant. The geometry is in metres, Y up, with the plant's base at the origin, and has float
 * `position` and `normal` attributes and a one-component `bendWeight`: 0 stays still in the wind, 1 moves most.
 */
export interface PlantPart {
  geometry: BufferGeometry
  material: Material
  /** For a user's model: from the coordinates of the first mesh that has this material to the geometry's. */
  meshMatrix?: Matrix4
}

/** One form of a plant. Its levels of detail run from finest to coarsest and keep the same outline. */
export interface PlantVariant {
  levels: PlantPart[][]
}

/** What the plant renderer draws, whether it was generated or came from the user's file. */
export interface PlantModel {
  variants: PlantVariant[]
  /** 0..1: how much sun shines through. */
  translucency: number
  /** Whether normals describe the plant's volume rather than its faces, and so must not flip on back faces. */
  volumeNormals: boolean
  /** For a user's model: whether its meshes have other materials now, so that it must be read again. */
  isOutdated?(): boolean
  /** Frees what the model created, and nothing that belongs to the user. */
  dispose(): void
}
