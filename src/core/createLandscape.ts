import { NO_FILES } from './description/files'
import { validateLandscape } from './description/landscapeSchema'
import { snapshot } from './description/snapshot'
import type { LandscapeDescription } from './description/types'
import type { SurfaceOptions } from './ground/SurfaceData'
import { buildLandscape, type EditableLandscape } from './Landscape'
import { provideLandscapeCode } from './provideLandscapeCode'

/** The same ground and plants as `<Terrain>` shows, in terrain space, with no renderer. */
export function createLandscape(
  description: LandscapeDescription = {},
  options: SurfaceOptions = {},
): EditableLandscape {
  validateLandscape(description)
  provideLandscapeCode()
  return buildLandscape(snapshot(description), NO_FILES, options.surface)
}
