import * as v from 'valibot'
import { between, coordinate, fields, flag, has, integer, list, oneOf, point, text } from '../description/fields'
import { MAX_DENSITY } from '../description/plantSchema'
import { isSculpting, PLANT_ID } from './channels'
import type { BrushOptions } from './editTypes'

export const MAX_STROKE_POINTS = 100_000

export const share = between(0, 1)
export const brushPoint = list(coordinate, 2, 3)
export const plantId = v.custom((id) => typeof id === 'string' && PLANT_ID.test(id), 'use the id of a plant')
const path = list(brushPoint, 1, MAX_STROKE_POINTS)
const pressures = v.optional(list(share, 1, MAX_STROKE_POINTS))
const mode = oneOf(['add', 'erase', 'height', 'tint', 'untint', 'raise', 'lower', 'smooth', 'flatten'])
const hexColor = v.custom(
  (input) =>
    typeof input === 'string'
      ? /^#([\da-f]{3}){1,2}$/i.test(input)
      : typeof input === 'number' && input === (input & 0xffffff),
  "use a colour such as '#c8b04a' or, in a brush, 'olive'",
)
const namesake = fields({
  name: text,
  fingerprint: v.pipe(
    text,
    v.check((input) => /^\w{0,4}\/\w{0,1000}$/.test(input), 'use the fingerprint that onEdit reported'),
  ),
  isGone: v.optional(flag),
})
const owner = v.optional(
  v.pipe(
    fields({ among: list(namesake, 1, 20_000), index: integer(0, 20_000), isNamed: v.optional(flag) }),
    v.check(({ among, index }) => index < among.length, 'use the owner that onEdit reported'),
  ),
)

const brushFields = {
  target: v.optional(text),
  kind: v.optional(oneOf(['plant', 'layer'])),
  mode: v.optional(mode),
  radius: between(0.01, 1e6, 'metres'),
  strength: v.optional(share),
  softness: v.optional(share),
  height: v.optional(between(0, 2)),
  color: v.optional(hexColor),
  amount: v.optional(between(0, 10_000, 'metres')),
  level: v.optional(coordinate),
}

/** The brush option that each mode reads, beside the radius, strength and softness. */
export const SETTINGS: Record<string, 'height' | 'color' | 'amount' | 'level' | undefined> = {
  height: 'height',
  tint: 'color',
  raise: 'amount',
  lower: 'amount',
  flatten: 'level',
}

type StrokeInput = BrushOptions & { path?: unknown[]; pressures?: unknown[] }

/** The schema of a brush with these further fields. The options in `defaulted` may be left out. */
function stroke(entries: v.ObjectEntries, defaulted: string[]): v.GenericSchema {
  const missingField = (input: StrokeInput) => {
    const { mode = 'add' } = input
    const needed = [isSculpting(mode) ? undefined : ('target' as const), SETTINGS[mode]]
    return needed.find((key) => key && input[key] === undefined && !defaulted.includes(key))
  }
  return v.pipe(
    fields({ ...brushFields, ...entries }) as unknown as v.GenericSchema<StrokeInput>,
    v.check(
      (input) => !missingField(input),
      ({ input }) => `mode '${input.mode ?? 'add'}' needs a ${missingField(input)}`,
    ),
    v.check(
      ({ path, pressures }) => !pressures || pressures.length === path!.length,
      'give one pressure for each point',
    ),
  )
}

const DEFAULTED = ['amount', 'level']
export const brushSchema = stroke({}, DEFAULTED)
const dab = stroke({ at: brushPoint }, DEFAULTED)
const line = stroke({ path, pressures }, DEFAULTED)
export const paintSchema = v.lazy((input) => (has(input, 'path') ? line : dab))

const typeOf = (input: unknown) => (input as { type?: unknown } | null)?.type
const strokeEdit = stroke(
  {
    type: text,
    mode,
    strength: share,
    softness: share,
    path,
    pressures,
    owner,
    density: v.optional(between(0, MAX_DENSITY)),
    isContained: v.optional(flag),
  },
  [],
)
const plantEdit = fields({ type: oneOf(['stroke', 'remove', 'restore']), id: plantId, at: v.optional(point), owner })
export const changeSchema = v.lazy((input) => (typeOf(input) === 'stroke' ? strokeEdit : plantEdit))
const undoEdit = fields({ type: text, edit: changeSchema })
export const editSchema = v.lazy((input) => (typeOf(input) === 'undo' ? undoEdit : changeSchema))
