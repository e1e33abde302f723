import { tsl, type TslNode } from '../tsl'
import type { ScalarType } from './syntax'

/** A scalar that is known while translating. Branches on it, and arithmetic with others, leave nothing in the shader. */
export class Constant {
  constructor(
    readonly type: ScalarType,
    readonly value: number,
  ) {}
}

/** A struct's fields are separate variables. */
export class Struct {
  constructor(readonly fields: Record<string, Value>) {}
}

/** A uniform array. */
export class List {
  constructor(readonly at: (index: Value) => Value) {}
}

/** A sampler. The first use says whether its texture is filtered, or only fetched from. */
export class Sampler {
  constructor(
    private readonly type: string,
    readonly textureNode: (isFiltered: boolean) => TslNode,
  ) {}

  get isArray(): boolean {
    return this.type.endsWith('Array')
  }

  get isUnsigned(): boolean {
    return this.type.startsWith('u')
  }
}

export type Value = TslNode | Constant | Struct | List | Sampler

/** A GLSL function that is written in TSL. Each parameter is evaluated when, and as often as, it is called. */
export type NativeFunction = (...parameters: (() => Value)[]) => Value | void

const isNode = (value: Value): value is TslNode => 'isNode' in value

export function toNode(value: Value): TslNode {
  if (value instanceof Constant) return tsl[value.type](value.type === 'bool' ? value.value !== 0 : value.value)
  if (!isNode(value))
    throw new Error('Sward: the GLSL translator found a struct, an array or a sampler in place of a number.')
  return value
}

/** Wraps a TSL function whose parameters are all plain nodes. */
export function nativeOf(run: (...parameters: TslNode[]) => Value | void): NativeFunction {
  return (...parameters) => run(...parameters.map((parameter) => toNode(parameter())))
}

/** Evaluates a value now, into new variables. TSL would otherwise evaluate it at each use. */
export function store(value: Value, isMutable: boolean): Value {
  if (value instanceof Struct)
    return new Struct(
      Object.fromEntries(Object.entries(value.fields).map(([name, field]) => [name, store(field, isMutable)])),
    )
  if (isMutable && (isNode(value) || value instanceof Constant)) return toNode(value).toVar()
  return !isNode(value) || ('readOnly' in value && value.readOnly) ? value : value.toConst()
}

export function assign(target: Value, value: Value): void {
  if (!(target instanceof Struct)) toNode(target).assign(toNode(value))
  else for (const name in target.fields) assign(target.fields[name], (value as Struct).fields[name])
}
