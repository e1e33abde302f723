import type { GeoRaster } from '../decoding/DecodeJob'
import { groundSize, type Placement } from '../geo/groundSize'
import { parseProjection } from '../geo/parseProjection'
import { markVoids } from '../heights/markVoids'

export interface Grid {
  data: Float32Array
  width: number
  height: number
}

/** Gives the heights of a text grid their size and unit. `projection` is the text of its `.prj` file, if it has one. */
export function gridRaster({ data, width, height }: Grid, place: Placement, projection = ''): GeoRaster {
  const system = parseProjection(projection)
  const raster = { data: markVoids(data), width, height, channels: 1, full: 1 }
  return { ...raster, size: groundSize(place, system, raster), metresPerUnit: system.metresPerHeightUnit ?? 1 }
}
