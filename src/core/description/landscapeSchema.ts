import * as v from 'valibot'
import { areas, MAX_POINTS } from './areaSchema'
import { between, color, fields, flag, image, list, oneOf, optionalFields, point, text, validate } from './fields'
import { isFileSource } from './files'
import { groundFields } from './groundSchema'
import { LAYER_PRESETS } from './layerLook'
import { partNames, plantSchema } from './plantSchema'
import { mask } from './rasterSchema'
import { ruleSchema } from './ruleSchema'

export const FORMAT_VERSION = 1
export const MAX_LAYERS = 64
export const MAX_PLANTS_PER_LAYER = 256

export const layerSchema = optionalFields({
  name: text,
  color,
  preset: oneOf(LAYER_PRESETS),
  map: image,
  normalMap: image,
  roughnessMap: image,
  aoMap: image,
  displacementMap: image,
  tiling: oneOf(['random', 'regular']),
  mapSize: between(0.01, 100_000, 'metres'),
  rule: ruleSchema,
  mask,
  on: partNames,
  areas,
  within: text,
  hides: v.lazy((input) => (typeof input === 'boolean' ? flag : typeof input === 'string' ? text : list(text, 0, 256))),
  plants: list(plantSchema, 0, MAX_PLANTS_PER_LAYER),
})

export const clearingMargin = between(0, 1000, 'metres')

export const landscapeFields = {
  version: v.custom(
    (input) => input === FORMAT_VERSION,
    ({ input }) =>
      typeof input === 'number' && input > FORMAT_VERSION
        ? `this release reads version ${FORMAT_VERSION}; a higher one needs a newer sward`
        : `use the number ${FORMAT_VERSION}`,
  ),
  ...groundFields,
  edits: v.custom(isFileSource, 'use the bytes that saveEdits() gave, or their URL'),
  layers: list(layerSchema, 0, MAX_LAYERS),
  // The entries are checked when they are planned, by code that only landscapes with water load.
  water: list(v.any(), 0, 1000),
  clearings: list(
    fields({ outlines: list(list(point, 1, MAX_POINTS), 0, MAX_POINTS), margin: v.optional(clearingMargin) }),
    0,
    100_000,
  ),
}
const landscapeSchema = optionalFields(landscapeFields)

export function validateLandscape(description: unknown, subject = 'the description'): void {
  validate(landscapeSchema, description, subject)
}
