import * as v from 'valibot'
import { sourceLabel } from '../sourceLabel'

// Schema pieces whose messages say what would be right. `validate` adds the path and the value that was given.
// Every app loads each of valibot's functions that any schema calls, so prefer those that are in use already.

/** Metres from the origin beyond which positions are refused. */
export const MAX_COORDINATE = 1e8

export function between(min: number, max: number, unit = '') {
  const message = `use a number from ${min} to ${max}${unit && ` (${unit})`}`
  return v.custom<number>((input) => typeof input === 'number' && input >= min && input <= max, message)
}

export function integer(min: number, max: number) {
  return v.pipe(
    between(min, max),
    v.check((input) => Number.isInteger(input), 'use a whole number'),
  )
}

export function oneOf<const Options extends readonly string[]>(options: Options) {
  return v.picklist(options, `use one of ${options.map((option) => `'${option}'`).join(', ')}`)
}

/** An object that refuses fields it does not know, since a misspelt one would be dropped silently. */
export function fields<const Entries extends v.ObjectEntries>(entries: Entries) {
  const known = Object.keys(entries).join(', ')
  return v.strictObject(entries, (issue) => {
    if (issue.expected === 'never') return `it is not a known field; use ${known}`
    return issue.path ? 'it is required' : `use an object with ${known}`
  })
}

export function optionalFields<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.partial(fields(entries))
}

export function list(item: v.GenericSchema, min: number, max: number) {
  const message = `use an array of ${min} to ${max} items`
  return v.pipe(
    v.custom<unknown[]>((input) => Array.isArray(input) && input.length >= min && input.length <= max, message),
    v.array(item),
  )
}

/** One item by itself, or an array of `min` to `max` of them. */
export function oneOrList(item: v.GenericSchema, min: number, max: number) {
  const items = list(item, min, max)
  return v.lazy((input) => (Array.isArray(input) ? items : item))
}

export function ordered(item: v.GenericSchema<number>) {
  return v.pipe(
    v.strictTuple([item, item], 'use [min, max]'),
    v.check(([min, max]) => min <= max, 'use [min, max] with the lower value first'),
  )
}

export function has(input: unknown, ...keys: string[]): boolean {
  return typeof input === 'object' && input !== null && keys.some((key) => key in input)
}

export const coordinate = between(-MAX_COORDINATE, MAX_COORDINATE, 'metres')
export const point = v.strictTuple([coordinate, coordinate], 'use [x, z]')
export const text = v.pipe(
  v.string('use a string'),
  v.check((input) => input !== '', 'use a string that is not empty'),
)
export const flag = v.boolean('use true or false')
export const color = v.custom(
  (input) =>
    typeof input === 'number' ? Number.isInteger(input) && input >= 0 && input <= 0xffffff : typeof input === 'string',
  "use a colour such as '#5a8f3c'",
)

export const image = v.custom(
  (input) => has(input, 'isTexture') || (typeof input === 'string' && input !== ''),
  "use an image's URL or a Texture",
)

export const noiseFields = {
  base: between(-1e6, 1e6),
  amplitude: between(-1e6, 1e6),
  frequency: between(0, 1000, 'per metre'),
}

/** A constant, a range or a noise. */
export function value(min: number, max: number) {
  const constant = between(min, max)
  return v.lazy((input) =>
    Array.isArray(input)
      ? ordered(constant)
      : has(input, 'base', 'amplitude', 'frequency')
        ? fields(noiseFields)
        : constant,
  )
}

function show(input: unknown): string {
  if (typeof input === 'string') return JSON.stringify((/[/?:]/.test(input) ? sourceLabel(input) : input).slice(0, 60))
  if (typeof input === 'function') return 'a function'
  if (Array.isArray(input)) return input.length > 4 ? `an array of ${input.length}` : `[${input.map(show).join(', ')}]`
  return typeof input === 'object' && input !== null ? 'an object' : String(input)
}

/** Throws for the first bad field, with its path. `subject` is the component or the argument that was given. */
export function validate(schema: v.GenericSchema, input: unknown, subject: string): void {
  const issue = v.safeParse(schema, input, { abortEarly: true }).issues?.[0]
  if (!issue) return
  const steps = (issue.path ?? []).map(({ key }) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
  const path = steps.join('').replace(/^\./, ' ')
  const given = issue.path?.at(-1)?.value ?? issue.input
  throw new Error(`Sward: ${subject}${path} is ${given === undefined ? 'missing' : show(given)}: ${issue.message}.`)
}
