/** A decoded image at its stored precision: rows from the top, channels interleaved, nothing premultiplied. */
export interface Raster {
  data: ArrayLike<number>
  width: number
  height: number
  /** 1 grey, 2 grey and alpha, 3 RGB or 4 RGBA. */
  channels: number
  /** The value that means 1: 255 for bytes, 65,535 for 16 bits, 1 for floats. */
  full: number
}

/** One height for each sample, in rows from the −Z edge. */
export interface Heightmap {
  data: Float32Array
  width: number
  height: number
  /** Fractions (0..1) are mapped onto `heightRange`. */
  unit: 'fraction' | 'metres'
  /** Metres between the outer samples along X and Z, if the file says. */
  size?: [x: number, z: number]
}

export interface DecodedHeightmap extends Heightmap {
  /** Set if the file's values cannot be trusted as heights: the error to throw unless a `heightRange` is given. */
  rangeError?: string
}

/** The address of an XYZ tile. Its `x` does not wrap at the antimeridian. */
export interface TileAddress {
  zoom: number
  x: number
  y: number
}

/** The elevation tiles that have loaded so far. */
export interface Elevation {
  /** Pixels along a tile's side. */
  tileSize: number
  /** Each tile's `data` holds heights in metres, in rows from the north. */
  tiles: readonly (TileAddress & { data: Float32Array })[]
  /**
   * The tiles from which `datum: 'center'` is measured. They are kept so that the ground does not shift as others load.
   */
  originTiles: Elevation['tiles']
}

/** The most samples along one side of a heightmap or mask. */
export const MAX_RASTER_SIDE = 16385
