import type { Feature } from '../../engine/Feature'
import { enableSeasonShaders } from './glsl/seasonShaders'
import { SeasonRenderer, type SeasonUse } from './SeasonRenderer'

export const seasonFeature: Feature<SeasonUse> = {
  name: 'season',
  stage: 'environment',
  createRenderer: (context) => new SeasonRenderer(context, (isOn) => enableSeasonShaders(context, isOn)),
}
