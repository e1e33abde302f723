import * as v from 'valibot'
import { between, fields, oneOf, oneOrList, optionalFields, ordered, text } from './fields'

const of = oneOrList(text, 0, 64)
// JSON has no infinity, and holds the largest number in its place.
const isOpen = (input: unknown) => input === Infinity || input === Number.MAX_VALUE
const distance = v.lazy((input) => between(0, isOpen(input) ? Infinity : 200, 'metres'))

const widths = {
  height: between(0, 1e7, 'metres'),
  slope: between(0, 180, 'degrees'),
  aspect: between(0, 180, 'degrees'),
  curvature: between(0, 1e7, 'metres'),
}
const bearing = between(-360, 360, 'degrees')

export const ruleSchema = optionalFields({
  height: ordered(between(-Infinity, Infinity, 'metres')),
  heightFrom: oneOf(['zero', 'foot']),
  slope: ordered(between(0, 180, 'degrees')),
  aspect: v.strictTuple([bearing, bearing], 'use [from, to], in degrees clockwise from north'),
  curvature: ordered(between(-Infinity, Infinity, 'metres')),
  scale: between(0.1, 10_000, 'metres'),
  shelter: between(-1e7, 1e7, 'metres'),
  ragged: optionalFields(widths),
  shore: ordered(between(-Infinity, Infinity, 'metres')),
  canopy: fields({ of, cover: ordered(between(0, 1)), radius: v.optional(between(0.1, 100, 'metres')) }),
  near: fields({
    of,
    distance: v.pipe(
      ordered(distance),
      v.check(([min]) => !isOpen(min), 'use a finite minimum'),
    ),
  }),
  feather: optionalFields({
    canopy: between(0, 1),
    near: between(0, 200, 'metres'),
    shore: between(0, 1000, 'metres'),
    ...widths,
  }),
})
