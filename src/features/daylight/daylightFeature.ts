import type { Feature } from '../../engine/Feature'
import type { DaylightBackend, DaylightRig } from './DaylightRig'
import { GlslDaylight } from './glsl/GlslDaylight'
import { TerrainShade } from './TerrainShade'

export const daylightFeature: Feature<{ rig: DaylightRig }> = {
  name: 'daylight',
  stage: 'environment',
  createRenderer: (context) => new TerrainShade(context),
}

export const createDaylightBackend = (renderer: object, rig: DaylightRig): DaylightBackend =>
  new GlslDaylight(renderer, rig)
