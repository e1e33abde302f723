import { validateLandscape } from '../core/description/landscapeSchema'
import { snapshot } from '../core/description/snapshot'
import type { FileSource, LandscapeDescription } from '../core/description/types'
import { bytesAtHand } from '../core/edits/editsFile'
import type { EditableLandscape } from '../core/Landscape'
import { loadLandscape as loadWithFiles } from './loadFiles'
import { readSource } from './readSource'

export async function loadEdits(source: FileSource): Promise<Uint8Array> {
  return bytesAtHand(source) ?? readSource(source, 'edits')
}

/** Like `createLandscape`, after fetching the heightmap, masks and edits that the description names. */
export async function loadLandscape(description: LandscapeDescription = {}): Promise<EditableLandscape> {
  validateLandscape(description)
  const own = snapshot(description)
  if (own.edits !== undefined) own.edits = await loadEdits(own.edits)
  return (await loadWithFiles(own)) as EditableLandscape
}
