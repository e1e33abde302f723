export type { Heightmap, Raster } from '../core/raster'
export { readHeightmap, type HeightmapEncoding, type ReadHeightmapOptions } from './readHeightmap'
export { readRaster } from './readRaster'
export { readSource, type Source } from './readSource'
