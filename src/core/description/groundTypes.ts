import type { PointFunction } from '../userFunction'
import type { FileSource, Point, Range, Samples } from './basicTypes'

export interface GroundProps {
  /** Decides the hills and where every plant stands. @defaultValue 0 */
  seed?: number
  /** Endless hills, the default ground: their height and their width in metres. @defaultValue `{ height: 16, scale: 140 }` */
  hills?: { height?: number; scale?: number }
  /** A PNG, or samples. The first row is the −Z edge and the first column the −X edge. */
  heightmap?: FileSource | (Samples & { unit?: 'fraction' | 'metres' })
  /** Metres: one number for flat ground, or a function of x and z. */
  height?: number | PointFunction
  /** Metres along X and Z, centred on the origin. @defaultValue endless; for a heightmap, 1 m between samples */
  size?: number | Point
  /** Metres at a heightmap's lowest and highest values. @defaultValue 0 to a tenth of `size`; float data is metres */
  heightRange?: Range
  /** For a heightmap whose colours encode metres. */
  encoding?: 'terrain-rgb' | 'terrarium'
  /** Metres between the finest vertices of `hills` and `height`. @defaultValue 1 */
  cellSize?: number
}
