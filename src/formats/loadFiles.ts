import { isFileSource, maskFiles, type LoadedFiles } from '../core/description/files'
import { validateLandscape } from '../core/description/landscapeSchema'
import type { FileSource, GroundProps, LandscapeDescription } from '../core/description/types'
import { buildLandscape, type Landscape } from '../core/Landscape'
import type { Heightmap, Raster } from '../core/raster'
import { readHeightmap } from './readHeightmap'
import { readRaster } from './readRaster'
import { readSource } from './readSource'

function labelWithUrl(label: string, source: FileSource): string {
  return typeof source === 'string' || source instanceof URL ? `${label} (${String(source).slice(0, 200)})` : label
}

export async function loadHeightmap(source: FileSource, { encoding }: GroundProps): Promise<Heightmap> {
  return readHeightmap(await readSource(source, 'heightmap'), { encoding, label: labelWithUrl('heightmap', source) })
}

export async function loadMask(source: FileSource, label: string): Promise<Raster> {
  return readRaster(await readSource(source, label), labelWithUrl(label, source))
}

async function loadFiles(description: LandscapeDescription): Promise<LoadedFiles> {
  const [heightmap, masks] = await Promise.all([
    isFileSource(description.heightmap) ? loadHeightmap(description.heightmap, description) : undefined,
    Promise.all(
      [...maskFiles(description)].map(async ([source, label]) => [source, await loadMask(source, label)] as const),
    ),
  ])
  return { heightmap, masks: new Map(masks) }
}

/** Like `createLandscape`, after fetching and decoding the heightmap and masks that the description names. */
export async function loadLandscape(description: LandscapeDescription = {}): Promise<Landscape> {
  validateLandscape(description)
  return buildLandscape(description, await loadFiles(description))
}
