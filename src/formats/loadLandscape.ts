import { validateLandscape } from '../core/description/landscapeSchema'
import { snapshot } from '../core/description/snapshot'
import type { FileSource, LandscapeDescription } from '../core/description/types'
import { inlineBytes } from '../core/edits/editsFile'
import type { SurfaceOptions } from '../core/ground/SurfaceData'
import { buildLandscape, type EditableLandscape } from '../core/Landscape'
import { provideLandscapeCode } from '../core/provideLandscapeCode'
import { loadFiles } from './loadFiles'
import { readSource } from './readSource'

async function loadEdits(source: FileSource): Promise<Uint8Array> {
  return inlineBytes(source) ?? readSource(source, 'edits')
}

/** Like `createLandscape`, after fetching the heightmap, masks and edits that the description names. */
export async function loadLandscape(
  description: LandscapeDescription = {},
  options: SurfaceOptions = {},
): Promise<EditableLandscape> {
  validateLandscape(description)
  provideLandscapeCode()
  const own = snapshot(description)
  const [files, edits] = await Promise.all([loadFiles(own), own.edits === undefined ? undefined : loadEdits(own.edits)])
  return buildLandscape({ ...own, edits }, files, options.surface)
}
