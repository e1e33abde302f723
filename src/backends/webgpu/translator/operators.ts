import { deferred, tsl } from '../tsl'
import type { Expression } from './syntax'
import { Constant, toNode, type Value } from './values'

/** For each operator: its function in TSL, and what it does to constants. */
const BINARY: Record<string, [string, (a: number, b: number) => number | boolean]> = {
  '+': ['add', (a, b) => a + b],
  '-': ['sub', (a, b) => a - b],
  '*': ['mul', (a, b) => a * b],
  '/': ['div', (a, b) => a / b],
  '%': ['mod', (a, b) => a % b],
  '&': ['bitAnd', (a, b) => a & b],
  '|': ['bitOr', (a, b) => a | b],
  '^': ['bitXor', (a, b) => a ^ b],
  '<<': ['shiftLeft', (a, b) => a << b],
  '>>': ['shiftRight', (a, b) => a >> b],
  '==': ['equal', (a, b) => a === b],
  '!=': ['notEqual', (a, b) => a !== b],
  '<': ['lessThan', (a, b) => a < b],
  '>': ['greaterThan', (a, b) => a > b],
  '<=': ['lessThanEqual', (a, b) => a <= b],
  '>=': ['greaterThanEqual', (a, b) => a >= b],
  '&&': ['and', (a, b) => a !== 0 && b !== 0],
  '||': ['or', (a, b) => a !== 0 || b !== 0],
}
const UNARY: Record<string, [string, (a: number) => number]> = {
  '-': ['negate', (a) => 0 - a],
  '!': ['not', (a) => Number(!a)],
  '~': ['bitNot', (a) => ~a],
}

/** JavaScript's arithmetic does not wrap around as that of unsigned integers does, so those are left to the GPU. */
const isFoldable = (value: Value): value is Constant => value instanceof Constant && value.type !== 'uint'

export function binary(operator: string, left: Value, right: Value): Value {
  const [name, apply] = BINARY[operator]
  if (!isFoldable(left) || !isFoldable(right)) {
    const node = tsl[name](toNode(left), toNode(right))
    const mayBeVectors = /^[=!]=$/.test(operator) && !(left instanceof Constant || right instanceof Constant)
    // GLSL compares two vectors as wholes, and TSL component by component.
    return mayBeVectors
      ? deferred((builder) =>
          node.getNodeType(builder) === 'bool' ? node : tsl[operator === '==' ? 'all' : 'any'](node),
        )
      : node
  }
  const result = apply(left.value, right.value)
  if (typeof result === 'boolean') return new Constant('bool', Number(result))
  return new Constant(left.type, left.type === 'int' ? Math.trunc(result) : result)
}

export function unary(operator: string, operand: Value): Value {
  const [name, apply] = UNARY[operator]
  return isFoldable(operand) ? new Constant(operand.type, apply(operand.value)) : tsl[name](toNode(operand))
}

/** Evaluates the condition of an `#if`. */
export function fold(expression: Expression): number {
  if (expression.kind === 'unary') return UNARY[expression.operator][1](fold(expression.operand))
  if (expression.kind === 'binary')
    return Number(BINARY[expression.operator][1](fold(expression.left), fold(expression.right)))
  if (expression.kind === 'literal') return expression.value
  throw new Error(`Sward: the GLSL translator cannot evaluate a ${expression.kind} in an #if.`)
}
