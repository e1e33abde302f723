import * as v from 'valibot'
import { MAX_RASTER_SIDE } from '../raster'
import { coordinate, fields, flag, has, integer, list, oneOf, optionalFields, text } from './fields'
import { isFileSource } from './files'

export function samplesOrFile(minSide: number, extra: v.ObjectEntries = {}) {
  const side = integer(minSide, MAX_RASTER_SIDE)
  const data = v.custom<ArrayLike<number>>(
    (input) => Array.isArray(input) || ArrayBuffer.isView(input),
    'use an array or a typed array',
  )
  const samples = v.pipe(
    fields({ data, width: side, height: side, ...extra }),
    v.check(
      (input) => input.data.length === input.width * input.height,
      ({ input }) => `its data has ${input.data.length} values; give width × height = ${input.width * input.height}`,
    ),
  )
  return v.lazy((input) =>
    has(input, 'data') ? samples : v.custom(isFileSource, 'use a URL, a Blob, bytes or { data, width, height }'),
  )
}

const bounds = v.lazy((input) =>
  Array.isArray(input)
    ? list(coordinate, 4, 4)
    : fields({ minX: coordinate, minZ: coordinate, maxX: coordinate, maxZ: coordinate }),
)

const maskOptions = v.pipe(
  optionalFields({ src: samplesOrFile(1), attribute: text, channel: oneOf(['r', 'g', 'b', 'a']), bounds, flipY: flag }),
  v.check(({ src, attribute }) => src !== undefined || attribute !== undefined, 'give it a src or an attribute'),
)
export const mask = v.lazy((input) => (typeof input === 'string' ? text : maskOptions))
