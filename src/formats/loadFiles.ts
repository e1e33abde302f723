import { isFileSource, maskFiles, type LoadedFiles } from '../core/description/files'
import type { FileSource, GroundProps, LandscapeDescription } from '../core/description/types'
import type { Heightmap, Raster } from '../core/raster'
import { readSource } from './readSource'

function nameOf(source: FileSource): string | undefined {
  return typeof source === 'string' || source instanceof URL ? String(source) : (source as Partial<File>).name
}

function labelWithName(label: string, name: string | undefined): string {
  return name ? `${label} (${name.slice(0, 200)})` : label
}

export async function loadHeightmap(source: FileSource, { encoding, raw }: GroundProps): Promise<Heightmap> {
  const [bytes, { decodeFile }] = await Promise.all([readSource(source, 'heightmap'), import('./decoding/decodeFile')])
  const name = nameOf(source)
  return decodeFile(bytes, 'ground', { ...raw, encoding, name }, labelWithName('heightmap', name))
}

export async function loadMask(source: FileSource, label: string): Promise<Raster> {
  const [bytes, { decodeFile }] = await Promise.all([readSource(source, label), import('./decoding/decodeFile')])
  const name = nameOf(source)
  return decodeFile(bytes, 'raster', { name }, labelWithName(label, name))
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
