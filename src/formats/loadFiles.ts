import { isFileSource, maskFiles, type LoadedFiles } from '../core/description/files'
import type { FileSource, GroundProps, LandscapeDescription } from '../core/description/types'
import type { Heightmap, Raster } from '../core/raster'

export async function loadHeightmap(source: FileSource, props: GroundProps): Promise<Heightmap> {
  return (await import('./decoding/decodeSource')).decodeHeightmap(source, props)
}

export async function loadMask(source: FileSource, label: string): Promise<Raster> {
  return (await import('./decoding/decodeSource')).decodeSource(source, 'raster', {}, label)
}

export async function loadFiles(description: LandscapeDescription): Promise<LoadedFiles> {
  const [heightmap, masks] = await Promise.all([
    isFileSource(description.heightmap) ? loadHeightmap(description.heightmap, description) : undefined,
    Promise.all(
      [...maskFiles(description)].map(async ([source, label]) => [source, await loadMask(source, label)] as const),
    ),
  ])
  return { heightmap, masks: new Map(masks) }
}
