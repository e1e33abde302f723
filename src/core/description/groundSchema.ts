import * as v from 'valibot'
import { DEFAULT_MAX_ZOOM } from '../ground/mercator'
import { MAX_RASTER_SIDE } from '../raster'
import { between, coordinate, fields, integer, list, oneOf, oneOrList, optionalFields, ordered, text } from './fields'
import { samplesOrFile } from './rasterSchema'

const side = between(0.01, 1e7, 'metres')

const zoom = v.optional(integer(0, 22))

export const rawFields = {
  format: oneOf(['r8', 'r16', 'r32', 'hgt']),
  width: integer(1, MAX_RASTER_SIDE),
  height: integer(1, MAX_RASTER_SIDE),
  byteOrder: oneOf(['little', 'big']),
}

const tiles = v.pipe(
  fields({
    url: v.pipe(
      text,
      v.check(
        (url) => [/{z}/, /{x}/, /{-?y}/].every((part) => part.test(url)),
        'use a URL with {z}, {x} and {y} in it',
      ),
    ),
    encoding: oneOf(['terrain-rgb', 'terrarium']),
    origin: v.strictTuple(
      [between(-180, 180, 'longitude'), between(-85, 85, 'latitude, which comes second')],
      'use [longitude, latitude]',
    ),
    maxZoom: zoom,
    minZoom: zoom,
    fetch: v.optional(v.custom((input) => typeof input === 'function', 'use a function like fetch')),
  }),
  v.check(({ minZoom = 0, maxZoom = DEFAULT_MAX_ZOOM }) => minZoom <= maxZoom, 'keep minZoom at or below maxZoom'),
)

const landform = optionalFields({ height: between(0, 10_000, 'metres'), scale: between(1, 1e6, 'metres') })

export const groundFields = {
  seed: between(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  hills: landform,
  mountains: v.lazy((input) =>
    typeof input === 'object' ? landform : v.boolean('use true, or an object with height and scale'),
  ),
  heightmap: samplesOrFile(2, { unit: v.optional(oneOf(['fraction', 'metres'])), size: v.optional(list(side, 2, 2)) }),
  tiles,
  height: v.lazy((input) => (typeof input === 'function' ? v.any() : coordinate)),
  size: oneOrList(side, 2, 2),
  heightRange: ordered(between(-1e6, 1e6, 'metres')),
  heightUnit: v.lazy((input) =>
    typeof input === 'number' ? between(1e-9, 1e6, 'metres') : oneOf(['metres', 'feet', 'us-survey-feet']),
  ),
  heightChannel: text,
  encoding: oneOf(['terrain-rgb', 'terrarium', 'grey']),
  raw: optionalFields(rawFields),
  datum: v.custom((input) => input === 'center' || v.is(coordinate, input), "use a number of metres, or 'center'"),
  cellSize: between(0.05, 1000, 'metres'),
}
