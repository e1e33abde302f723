/** The part of GLSL that can be translated. It lacks `switch`, `do`, local arrays and overloaded functions. */

export type Expression =
  | { kind: 'literal'; type: ScalarType; value: number }
  | { kind: 'name'; name: string }
  | { kind: 'unary'; operator: string; operand: Expression }
  | { kind: 'binary'; operator: string; left: Expression; right: Expression }
  /** `operator` is empty for a plain `=`. */
  | { kind: 'assign'; operator: string; target: Expression; value: Expression }
  | { kind: 'select'; test: Expression; then: Expression; otherwise: Expression }
  | { kind: 'field'; object: Expression; name: string }
  | { kind: 'index'; object: Expression; index: Expression }
  | { kind: 'call'; name: string; parameters: Expression[] }

export type ScalarType = 'float' | 'int' | 'uint' | 'bool'

export interface Declaration {
  kind: 'declare'
  qualifiers: string[]
  type: string
  name: string
  length?: Expression
  value?: Expression
}

export type Statement =
  | Declaration
  | Expression
  | { kind: 'block'; body: Statement[] }
  | { kind: 'if'; test: Expression; then: Statement; otherwise?: Statement }
  | { kind: 'for'; start: Statement[]; test: Expression; step?: Expression; body: Statement }
  | { kind: 'return'; value?: Expression }
  | { kind: 'break' | 'continue' | 'discard' }

export interface FunctionDefinition {
  type: string
  parameters: Declaration[]
  body: Statement[]
}

export interface Shader {
  structs: Map<string, Declaration[]>
  globals: Map<string, Declaration>
  functions: Map<string, FunctionDefinition>
}

/** Whether the test holds for any statement or expression in some code. */
export function someNode(code: unknown, test: (node: Statement) => boolean): boolean {
  if (typeof code !== 'object' || code === null) return false
  return ('kind' in code && test(code as Statement)) || Object.values(code).some((child) => someNode(child, test))
}

/** Returns the variable that an assignment to `a.b[1]` changes. */
export function rootName(target: Expression): string | undefined {
  return 'object' in target ? rootName(target.object) : target.kind === 'name' ? target.name : undefined
}
