import * as v from 'valibot'
import { between, coordinate, list, oneOf, optionalFields, ordered } from './fields'
import { samplesOrFile } from './plantSchema'

const side = between(0.01, 1e7, 'metres')

export const groundFields = {
  seed: between(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
  hills: optionalFields({ height: between(0, 10_000, 'metres'), scale: between(1, 1e6, 'metres') }),
  heightmap: samplesOrFile(2, { unit: v.optional(oneOf(['fraction', 'metres'])) }),
  height: v.lazy((input) => (typeof input === 'function' ? v.function() : coordinate)),
  size: v.lazy((input) => (Array.isArray(input) ? list(side, 2, 2) : side)),
  heightRange: ordered(between(-1e6, 1e6, 'metres')),
  encoding: oneOf(['terrain-rgb', 'terrarium']),
  cellSize: between(0.05, 1000, 'metres'),
}
