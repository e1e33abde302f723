import type { BufferGeometry, Material, Matrix4, Texture } from 'three'

/**
 * The part of a plant that one draw call renders. The geometry is in metres with Y up, and the plant's base is at the
 * origin. It has float `position` and `normal` attributes, and a `bendWeight` from 0 (still) to 1 (moves most in wind).
 *
 * A tree's `bendWeight` has four components: that weight, for the trunk; how much the vertex moves with its branch,
 * 0..1; 0 for wood, or a random number above 0 and up to 1 that a whole leaf shares; and its branch's phase, 0..1.
 */
export interface PlantPart {
  geometry: BufferGeometry
  material: Material
  /** Whether the part is leaves or solid, such as bark. It is undefined for a plant that does not tell them apart. */
  isLeaves?: boolean
  /**
   * For a user's model: transforms from the local space of the first mesh with this material into the geometry's space.
   */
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
  /** The colour texture of a built-in plant, which the model owns. */
  map?: Texture | null
  /** For a user's model: whether its meshes have other materials now, so that it must be read again. */
  isOutdated?(): boolean
  /** Frees what the model created, and nothing that belongs to the user. */
  dispose(): void
}
