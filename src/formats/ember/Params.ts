import type { Range } from '../../core/description/types'
import { FormatError } from '../FormatError'
import type { XmlElement } from './parseXml'

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i

/** The number in an attribute or a param of `element`. */
export function parseNumber(text: string, key: string, [min, max]: Range, element: XmlElement): number {
  const value = DECIMAL.test(text) ? Number(text) : NaN
  if (value >= min && value <= max) return value + 0
  throw new FormatError(
    `${key} at line ${element.line()} is ${JSON.stringify(text.slice(0, 60))}`,
    `Use a number from ${min} to ${max}${text.includes(',') ? ', with a decimal point and no comma' : ''}`,
  )
}

/** The params of one foliage element. Keys are case-sensitive, the first of each wins, and an empty one is absent. */
export class Params {
  private readonly byKey = new Map<string, XmlElement>()
  private readonly asked = new Set<string>()

  constructor(
    private readonly foliage: XmlElement,
    params: XmlElement[],
  ) {
    for (const param of params) {
      const { key } = param.attributes
      if (!key) throw new FormatError(`the param at line ${param.line()} has no key`, 'Write <param key="…">')
      if (param.text && !this.byKey.has(key)) this.byKey.set(key, param)
    }
  }

  text(key: string): string | undefined {
    this.asked.add(key)
    return this.byKey.get(key)?.text
  }

  /** Without a fallback, the param is required. */
  number(key: string, limits: Range, fallback?: number): number {
    const text = this.text(key)
    if (text !== undefined) return parseNumber(text, key, limits, this.byKey.get(key)!)
    if (fallback !== undefined) return fallback
    throw new FormatError(
      `the foliage at line ${this.foliage.line()} has no ${key}`,
      `Add <param key="${key}"> with a number; keys are case-sensitive`,
    )
  }

  /** Reads the params min… and max… as a range, with the lower first. Ember accepts them in either order. */
  range(name: string, limits: Range, fallback?: Range): Range {
    const ends = [this.number(`min${name}`, limits, fallback?.[0]), this.number(`max${name}`, limits, fallback?.[1])]
    return [Math.min(...ends), Math.max(...ends)]
  }

  unusedKeys(): string[] {
    return [...this.byKey.keys()].filter((key) => !this.asked.has(key))
  }
}
