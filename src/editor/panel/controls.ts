import type { Value } from '../../core/description/types'
import { spanOf } from '../../core/planting/traits'

/** The range of a slider. It does not limit what can be typed. */
export type SliderRange = readonly [min: number, max: number, step?: number]

/** A row of the panel. It always shows `value`, so a value that `set` refuses does not stay on screen. */
export type Control = { key: string; label?: string } & (
  | { type: 'number'; value: number; text: string; range: SliderRange; set(value: number): unknown }
  | { type: 'color'; value: string; text: string; set(value: string): unknown }
  | { type: 'choice'; value: string; options: readonly string[]; set(value: string): unknown }
  | { type: 'flag'; value: boolean; set(value: boolean): unknown }
  | { type: 'text'; value: string; set(value: string): unknown }
  | { type: 'note'; value: string }
  | {
      type: 'button'
      disabled?: boolean
      /** Whether a double click presses it twice. */
      repeats?: boolean
      press(): unknown
    }
)

export type ControlOf<Type> = Extract<Control, { type: Type }>

/** A folder's rows, in order. A row that does not apply is falsy, so that the others keep their indices. */
export type Rows = readonly (Control | false | undefined)[]

/** The wind, layer or plant that some rows are about. */
export interface Subject<Props> {
  /** The props in force. */
  props: Props
  /** The props before the panel changed any. */
  original: Props
  /** Gives props new values, and returns whether they were accepted. */
  set(props: object): boolean
}

/** A number of up to 12 digits is shown whole. A longer one is the result of a calculation, and is shown to 6. */
function formatNumber(value: number): string {
  // Saved work holds an infinite limit as the largest finite number.
  if (Math.abs(value) >= Number.MAX_VALUE) return String(value * Infinity)
  const rounded = (digits: number) => Number(value.toPrecision(digits))
  return String(rounded(rounded(12) === rounded(14) ? 12 : 6))
}

/** A range or a noise is shown as its two ends, and any input replaces it by one number. */
export function number(key: string, value: Value, range: SliderRange, set: (value: number) => unknown): Control {
  const [low, high] = spanOf(value)
  const text = low === high ? formatNumber(high) : `${formatNumber(low)} to ${formatNumber(high)}`
  return { type: 'number', key, value: high, text, range, set }
}

/** The two ends of a range. Moving one past the other takes the other along. */
export function numberPair(
  [lowKey, highKey]: [string, string],
  [low, high]: readonly [number, number],
  range: SliderRange,
  set: (span: [low: number, high: number]) => unknown,
): Control[] {
  return [
    number(lowKey, low, range, (next) => set([next, Math.max(next, high)])),
    number(highKey, high, range, (next) => set([Math.min(next, low), next])),
  ]
}

export function choice<Option extends string>(
  key: string,
  value: Option,
  options: readonly Option[],
  set: (value: Option) => unknown,
): Control {
  return { type: 'choice', key, value, options: options.includes(value) ? options : [value, ...options], set }
}

/**
 * A choice whose options each replace some props. The option that the original props had stays in the list and brings
 * them back, so that trying another does not lose a route, a mask, a function or a model.
 */
export function propsChoice<Props extends object>(
  key: string,
  { props, original, set }: Subject<Props>,
  optionOf: (props: Props) => string,
  propsByOption: Record<string, object>,
): Control {
  const replaced = Object.values(propsByOption).flatMap(Object.keys)
  const restored = Object.fromEntries(replaced.map((prop) => [prop, original[prop as keyof Props]]))
  const options = { ...propsByOption, [optionOf(original)]: restored }
  return choice(key, optionOf(props), Object.keys(options), (option) => set(options[option]))
}

export const flag = (key: string, value: boolean, set: (value: boolean) => unknown): Control => ({
  type: 'flag',
  key,
  value,
  set,
})

/** `value` is '#rrggbb', for the swatch. */
export const color = (key: string, value: string, set: (value: string) => unknown, text = value): Control => ({
  type: 'color',
  key,
  value,
  text,
  set,
})

export const note = (key: string, value: string, label = key): Control => ({ type: 'note', key, label, value })

export const button = (key: string, press: () => unknown, disabled = false): ControlOf<'button'> => ({
  type: 'button',
  key,
  press,
  disabled,
})
