/** A row of the panel. `set` returns false if the value was refused. */
export type Control = { key: string; label?: string } & (
  | { type: 'number'; value: number; min: number; max: number; step?: number; set(value: number): unknown }
  | { type: 'choice'; value: string; options: readonly string[]; set(value: string): unknown }
  | { type: 'flag'; value: boolean; set(value: boolean): unknown }
  | { type: 'color' | 'text'; value: string; set(value: string): unknown }
  | { type: 'note'; value: string }
  | { type: 'button'; disabled?: boolean; press(): unknown }
)

/** Rows in their order. A row that does not apply is falsy, and keeps its place for when it does. */
export type Rows = readonly (Control | false | undefined)[]

/** Gives props new values, and returns whether they were accepted. */
export type Setter = (props: object) => boolean

export function number(
  key: string,
  value: number,
  [min, max, step]: readonly [min: number, max: number, step?: number],
  set: (value: number) => unknown,
): Control {
  return { type: 'number', key, value, min: Math.min(min, value), max: Math.max(max, value), step, set }
}

export function choice<Option extends string>(
  key: string,
  value: Option,
  options: readonly Option[],
  set: (value: Option) => unknown,
): Control {
  return { type: 'choice', key, value, options: options.includes(value) ? options : [value, ...options], set }
}

export const flag = (key: string, value: boolean, set: (value: boolean) => unknown): Control => ({
  type: 'flag',
  key,
  value,
  set,
})

export const color = (key: string, value: string, set: (value: string) => unknown): Control => ({
  type: 'color',
  key,
  value,
  set,
})

export const note = (key: string, value: string, label = key): Control => ({ type: 'note', key, label, value })

export const button = (key: string, press: () => unknown, disabled = false): Control => ({
  type: 'button',
  key,
  press,
  disabled,
})
