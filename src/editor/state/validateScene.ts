import { validate } from '../../core/description/fields'
import { NO_FILES } from '../../core/description/files'
import { layerSchema, validateLandscape } from '../../core/description/landscapeSchema'
import type { NamedLayer } from '../../core/description/names'
import { plantSchema } from '../../core/description/plantSchema'
import { makePlan } from '../../core/plan/makePlan'
import { provideLandscapeCode } from '../../core/provideLandscapeCode'
import { waterSchema } from '../../core/water/waterSchema'
import { World } from '../../core/World'
import { withoutGroundReferences } from '../../formats/landscape/checkLayers'
import { windSchema } from '../../engine/environment/windSchema'
import { daylightSchema } from '../../features/daylight/daylightSettings'
import { seasonSchema } from '../../features/season/seasonSettings'
import { waterLooks } from '../../features/water/waterLooks'
import { checkLooks } from '../checkLooks'
import type { Scene } from './Draft'

/**
 * Validates each layer and plant by itself, so that an error gives its name and not its index. Then checks their
 * number.
 */
function validateProps(layers: readonly NamedLayer[]): void {
  for (const { plants, ...layer } of layers) {
    validate(layerSchema, layer, `${layer.name}'s`)
    for (const plant of plants) validate(plantSchema, plant, `${plant.name}'s`)
  }
  validateLandscape({ layers: layers.map(({ plants }) => ({ plants: plants.map(() => ({})) })) }, "the landscape's")
}

/** Throws what a terrain would throw for this scene, by setting it up on flat ground with no file or GPU. */
export function validateScene(
  { layers, water = [], wind, daylight = {}, season = {} }: Scene,
  isEndless: boolean,
): void {
  validate(windSchema, wind, "the wind's")
  validate(daylightSchema, daylight, "the daylight's")
  validate(seasonSchema, season, "the season's")
  for (const each of water) validate(waterSchema, each, `${each.name}'s`)
  waterLooks(water)
  validateProps(layers)
  provideLandscapeCode()
  const { plan, assets } = makePlan(
    { height: 0, size: isEndless ? undefined : 1, layers: withoutGroundReferences(layers) },
    NO_FILES,
  )
  checkLooks(new World(plan, assets), layers)
}
