import type { PointFunction } from '../userFunction'
import type { FileSource, Point, Range, Samples } from './basicTypes'

/** How colours hold heights: as metres packed into red, green and blue, or as the plain grey (or red) value. */
export type HeightmapEncoding = 'terrain-rgb' | 'terrarium' | 'grey'

/** The unit of a file's heights: a name, or the metres in one unit, such as 0.01 for centimetres. */
export type HeightUnit = 'metres' | 'feet' | 'us-survey-feet' | number

/** The layout of a RAW file, which has no header to describe it. */
export interface RawOptions {
  /** Unsigned 8 or 16 bits, 32-bit floats, or SRTM's signed metres. @defaultValue by the extension, else by the length */
  format?: 'r8' | 'r16' | 'r32' | 'hgt'
  /** Samples in a row. @defaultValue what `height` leaves, or a square's */
  width?: number
  /** Rows. @defaultValue what `width` leaves, or a square's */
  height?: number
  /** @defaultValue 'little'; 'big' for SRTM */
  byteOrder?: 'little' | 'big'
}

/** XYZ elevation tiles in Web Mercator. North is −Z and east is +X. */
export interface TileOptions {
  /** With `{z}`, `{x}` and `{y}`, or `{-y}` for rows that count from the south. */
  url: string
  /** How the tiles' colours hold metres. */
  encoding: Exclude<HeightmapEncoding, 'grey'>
  /** Degrees: the place that lies at x = 0, z = 0. */
  origin: readonly [longitude: number, latitude: number]
  /** The finest zoom to ask for. Its pixels are the ground's vertices. @defaultValue 15 */
  maxZoom?: number
  /** The coarsest zoom to ask for. @defaultValue 0 */
  minZoom?: number
  /** Makes the requests, for instance to add a token. Pass `init` on: it holds the abort signal. @defaultValue `fetch` */
  fetch?(url: string, init: { signal: AbortSignal }): Promise<Response>
}

export interface GroundProps {
  /** Decides the hills, the mountains and where every plant stands. @defaultValue 0 */
  seed?: number
  /** Endless hills, the default ground: their height and their width in metres. @defaultValue `{ height: 16, scale: 140 }` */
  hills?: { height?: number; scale?: number }
  /**
   * Endless eroded ranges, with a valley floor at y = 0 at the origin. `height` is that of the high peaks, and `scale`
   * the distance between main valleys, in metres. @defaultValue false; true is `{ height: 1200, scale: 3000 }`
   */
  mountains?: boolean | { height?: number; scale?: number }
  /** An image, a RAW or GIS file, or samples. The first row is the −Z edge and the first column the −X edge. @defaultValue none */
  heightmap?: FileSource | (Samples & { unit?: 'fraction' | 'metres'; size?: Point })
  /** Real-world ground, streamed around the viewer in true metres. @defaultValue none */
  tiles?: TileOptions
  /** Metres: one number for flat ground, or a function of x and z. @defaultValue none */
  height?: number | PointFunction
  /** Metres along X and Z, centred on the origin. @defaultValue endless; for a heightmap, its file's extent, or 1 m between samples */
  size?: number | Point
  /**
   * Metres at black and white of an image, at 0 and 1 of floats, or at the lowest and highest sample of elevation data.
   * @defaultValue 0 to a tenth of `size` for an image; elevation data keeps its heights
   */
  heightRange?: Range
  /** The unit of a heightmap file's values, whatever the file says: a name, or the metres in one unit. @defaultValue the file's own unit, or metres */
  heightUnit?: HeightUnit
  /** The channel of an EXR heightmap that holds the heights, such as 'ViewLayer.Depth.Z'. @defaultValue by the channels' names */
  heightChannel?: string
  /** For a heightmap whose colours encode metres. @defaultValue grey, unless the image looks encoded */
  encoding?: HeightmapEncoding
  /** For a heightmap file without a header. @defaultValue square and little-endian */
  raw?: RawOptions
  /** The altitude, in metres, of a `heightmap` or of `tiles` that lies at y = 0; 'center' is that of the origin. @defaultValue 0 */
  datum?: number | 'center'
  /** Metres between the finest vertices of `hills`, `mountains` and `height`. @defaultValue 1 */
  cellSize?: number
}
