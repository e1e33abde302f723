import type { Args } from '@storybook/react-vite'
import type { StrictArgTypes } from 'storybook/internal/types'
import { Color } from 'three'
import { withoutUndefined } from '../src/core/description/defaults'
import { sameData } from '../src/core/sameData'
import { parseColor } from '../src/engine/plants/colors'
import { PROP_RULES } from './propRules'

/** From `scripts/componentProps.js`. */
export interface Prop {
  name: string
  description: string
  defaultValue: string
  /** The default as data, where `@defaultValue` gives one. */
  literalDefault?: unknown
  isRequired: boolean
  type: string
  kinds: string[]
  options: string[]
}

/** Ranges up to this get a slider. In wider ones, the useful values would lie within a few pixels of each other. */
const LONGEST_SLIDER = 2

/** A prop that takes several kinds of value, such as a number or a range, is typed as JSON into a text control. */
function controlTypeOf({ name, type, kinds }: Prop) {
  const [kind, ...others] = kinds.filter((kind) => kind !== 'opaque')
  if (!kind || name === 'children') return undefined
  if (/color/i.test(type)) return 'color'
  if (kinds.includes('boolean')) return 'boolean'
  if (others.length > 0) return 'json'
  return kind === 'option' ? 'select' : kind === 'string' ? 'text' : kind === 'number' ? 'number' : 'object'
}

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action()
  } catch {
    return undefined
  }
}

/** Storybook's controls for the props of one component, with the library's own ranges, defaults and checks. */
export class PropControls {
  constructor(
    private readonly component: string,
    private readonly props: Prop[],
  ) {}

  argTypes(): StrictArgTypes {
    return Object.fromEntries(this.props.map((prop) => [prop.name, this.argTypeOf(prop)]))
  }

  /** Throws what the component would throw. Otherwise it returns the defaults that go with these props. */
  check(given: Args): Args {
    const { component } = this
    const props = withoutUndefined(given)
    const own = Object.entries(props).filter(([name]) => this.typeOf(name))
    for (const [name, value] of own) if (this.typeOf(name) === 'color') parseColor(value, `<${component}> ${name}`)
    return PROP_RULES[component]?.(Object.fromEntries(own), `<${component}>`) ?? {}
  }

  /** What each control that is not among `given` should show. */
  defaultArgs(given: Args): Args {
    const completed = attempt(() => this.check(given)) ?? {}
    const open = this.props.filter((prop) => controlTypeOf(prop) && !(prop.name in given))
    return this.toArgs(Object.fromEntries(open.map((prop) => [prop.name, completed[prop.name] ?? prop.literalDefault])))
  }

  /** Leaves out the props that would be the same without being given. Some, like `trim`, are refused when given. */
  withoutDefaults(props: Args): Args {
    for (const name of Object.keys(props)) {
      const { [name]: value, ...rest } = props
      const isDefault = this.typeOf(name) && sameData(value, this.toProps(this.defaultArgs(rest))[name])
      if (isDefault) return this.withoutDefaults(rest)
    }
    return props
  }

  /** Props as their controls hold them. */
  toArgs(props: Args): Args {
    return this.convert(props, (value, type) => {
      if (typeof value === 'string') return value
      if (type === 'color') return typeof value === 'number' ? `#${new Color(value).getHexString()}` : undefined
      return type === 'json' ? JSON.stringify(value) : value
    })
  }

  /** The controls' values as props. An empty box gives no prop, and text that is not JSON stays text. */
  toProps(args: Args): Args {
    return this.convert(args, (value, type) => {
      if (value === '') return undefined
      return type === 'json' ? (attempt(() => JSON.parse(value as string)) ?? value) : value
    })
  }

  private convert(values: Args, change: (value: unknown, type: string | undefined) => unknown): Args {
    return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, change(value, this.typeOf(name))]))
  }

  private typeOf(name: string) {
    const prop = this.props.find((prop) => prop.name === name)
    return prop && controlTypeOf(prop)
  }

  /** The library states a number's range when it refuses one. */
  private rangeOf(name: string): [min: number, max: number] | undefined {
    try {
      this.check({ [name]: NaN })
    } catch (error) {
      const [, min, max] = /a number from (\S+) to (\S*\d)/.exec(String(error)) ?? []
      if (max) return [Number(min), Number(max)]
    }
  }

  private numberControl(name: string, [min, max] = [-Infinity, Infinity]) {
    if (min >= 0 && max <= LONGEST_SLIDER) return { type: 'range', min, max, step: 0.005 } as const
    const start = this.defaultArgs({})[name] ?? 1
    const step = Number.isInteger(start) ? 1 : 10 ** Math.floor(Math.log10(start))
    // The box clamps at every keystroke, so with a minimum of 0.01, typing "0.5" would give 0.015.
    return { type: 'number', min: min > 0 && min < 1 ? 0 : min, max, step } as const
  }

  private argTypeOf(prop: Prop): StrictArgTypes[string] {
    const { name, options, isRequired: required } = prop
    const type = controlTypeOf(prop)
    const range = prop.kinds.includes('number') && type !== 'color' && type ? this.rangeOf(name) : undefined
    const row = {
      name,
      description: prop.description + (range && range[1] < 1e6 ? ` From ${range[0]} to ${range[1]}.` : ''),
      table: { type: { summary: prop.type }, defaultValue: { summary: prop.defaultValue.replaceAll('`', '') } },
    }
    // Storybook reads the arguments in a URL by their `type`.
    if (type === 'number') return { ...row, type: { name: type, required }, control: this.numberControl(name, range) }
    if (type === 'boolean') return { ...row, type: { name: type, required }, control: { type } }
    if (type === 'object' || !type)
      return { ...row, type: { name: 'other', value: prop.type, required }, control: type ? { type } : false }
    const text = { ...row, type: { name: 'string', required } } as const
    return type === 'select'
      ? { ...text, control: { type }, options }
      : { ...text, control: { type: type === 'color' ? type : 'text' } }
  }
}
