import * as v from 'valibot'
import { MAX_POINTS, outlineSchema } from '../description/areaSchema'
import { between, color, coordinate, fields, flag, list, oneOrList, point, text, validate } from '../description/fields'
import { chosenNames, claimName, type Named } from '../description/names'
import type { WaterDescription } from '../description/types'

/** The props that only change how water is drawn. */
export const LOOK_PROPS = ['color', 'clarity', 'ripples', 'foam', 'mirror']

// An area of a layer may be given as it is. Water has no colour to feather, so that field has no effect.
const outlines = list(outlineSchema({ feather: v.optional(v.number()) }), 0, 10_000)
const width = between(0.01, 2000, 'metres')
const shared = {
  name: text,
  color,
  clarity: between(0.01, 1000, 'metres'),
  ripples: between(0, 10),
  foam: between(0, 10),
}
const still = { ...shared, level: coordinate, mirror: flag }
const shore = { bank: between(0, 1000, 'metres'), wander: between(0, 1000, 'metres') }
const optional = (entries: Record<string, v.GenericSchema>) =>
  Object.fromEntries(Object.entries(entries).map(([key, schema]) => [key, v.optional(schema)]))
const absent = (remedy: string) => v.never(remedy)

const SCHEMAS = {
  sea: fields(
    optional({
      ...still,
      areas: outlines,
      path: v.undefined(),
      depth: absent('a sea keeps the ground as it is; give areas for a lake, or a path for a river'),
      width: absent('it applies to a river; give a path too'),
    }),
  ),
  lake: fields(optional({ ...still, ...shore, areas: outlines, depth: between(0, 2000, 'metres') })),
  river: fields(
    optional({
      ...shared,
      ...shore,
      path: list(point, 2, MAX_POINTS),
      width: oneOrList(width, 2, 2),
      depth: between(0.01, 200, 'metres'),
      speed: between(0, 50, 'metres per second'),
      level: absent('a river takes its level from the ground, and from the lakes that it meets; remove it'),
      areas: absent('give areas for a lake or a path for a river, and use two waters for both'),
    }),
  ),
}

export function kindOf(water: WaterDescription | undefined): keyof typeof SCHEMAS {
  return water?.path !== undefined ? 'river' : water?.areas !== undefined ? 'lake' : 'sea'
}

export const waterSchema = v.lazy((input) => SCHEMAS[kindOf(input as WaterDescription)])

export function validateWater(water: unknown): void {
  validate(v.array(waterSchema), water, 'water')
}

export function nameWaters(waters: readonly WaterDescription[]): Named<WaterDescription>[] {
  const taken = chosenNames('waters', waters)
  return waters.map((water) => ({ ...water, name: water.name ?? claimName(taken, kindOf(water)) }))
}
