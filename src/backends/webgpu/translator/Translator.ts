import { deferred, tsl, type TslNode } from '../tsl'
import { BUILT_IN_FUNCTIONS } from './builtInFunctions'
import { binary, unary } from './operators'
import {
  rootName,
  someNode,
  type Declaration,
  type Expression,
  type FunctionDefinition,
  type Shader,
  type Statement,
} from './syntax'
import { assign, Constant, List, store, Struct, toNode, type NativeFunction, type Value } from './values'

/** What a shader gets from outside its source. Both kinds of name take the place of any that the source declares. */
export interface ShaderHost {
  variable(name: string): Value | undefined
  nativeFunction(name: string): NativeFunction | undefined
  /** Returns a uniform, an attribute or a varying. `length` is that of an array. */
  declared(declaration: Declaration, length: number | undefined): Value
}

/** The locals that are in sight, latest first. TSL builds a branch later than the code after it, so this never changes. */
type Scope = { name: string; value: Value; outer: Scope } | undefined

/** One call of a function. */
interface Call {
  /** The names of the locals that the function changes. */
  mutable: Set<string>
  result?: Value
  /** It exists if the function can return before its end. */
  hasReturned?: TslNode
  /** Runs the step of the innermost loop. */
  step?(): void
}

const NO_VALUE = new Constant('bool', 0)

const isOutput = ({ qualifiers }: Declaration) => qualifiers.includes('out') || qualifiers.includes('inout')
const canReturn = (code: unknown) => someNode(code, ({ kind }) => kind === 'return')

/** Turns GLSL into TSL, by running it on nodes. Every call is inlined. Use it inside a TSL function. */
export class Translator {
  private readonly globals = new Map<string, Value>()
  private readonly mutableNames = new Map<FunctionDefinition, Set<string>>()

  /** It sets the global variables that have a first value, so create it outside any branch. */
  constructor(
    private readonly shader: Shader,
    private readonly host: ShaderHost,
  ) {
    for (const { name, qualifiers, value } of shader.globals.values())
      if (value && !qualifiers.includes('const')) assign(this.global(name), this.evaluate(value, undefined))
  }

  /** Calls one of the shader's functions. It assigns to the values that it is given for `out` parameters. */
  call(name: string, ...given: Value[]): Value {
    const definition = this.shader.functions.get(name)
    if (!definition) throw new Error(`Sward: the GLSL translator knows no function "${name}".`)
    const { type, parameters, body } = definition
    const call: Call = { mutable: this.mutableIn(definition) }
    let scope: Scope
    const own = parameters.map((parameter, index) => {
      const isMutable = isOutput(parameter) || call.mutable.has(parameter.name)
      const isShared = given[index] instanceof Struct && isMutable === isOutput(parameter)
      const value = isShared ? given[index] : store(given[index], isMutable)
      scope = { name: parameter.name, value, outer: scope }
      return value
    })
    if (canReturn(body.filter((statement) => statement.kind !== 'return'))) {
      call.hasReturned = tsl.bool(false).toVar()
      if (type !== 'void') call.result = this.createVariable(type)
    }
    this.run(body, scope, call)
    parameters.forEach((parameter, index) => {
      if (isOutput(parameter) && own[index] !== given[index]) assign(given[index], own[index])
    })
    return call.result ?? NO_VALUE
  }

  global(name: string): Value {
    const known = this.globals.get(name) ?? this.host.variable(name)
    if (known) return known
    const declaration = this.shader.globals.get(name)
    if (!declaration) throw new Error(`Sward: the GLSL translator knows no variable "${name}".`)
    const { qualifiers, type, length, value } = declaration
    if (qualifiers.includes('const')) return this.evaluate(value!, undefined)
    const count = length && (this.evaluate(length, undefined) as Constant).value
    this.globals.set(name, qualifiers.length > 0 ? this.host.declared(declaration, count) : this.createVariable(type))
    return this.globals.get(name)!
  }

  private createVariable(type: string): Value {
    const fields = this.shader.structs.get(type)
    if (!fields) return tsl.property(type)
    return new Struct(Object.fromEntries(fields.map((field) => [field.name, this.createVariable(field.type)])))
  }

  private mutableIn(definition: FunctionDefinition): Set<string> {
    const known = this.mutableNames.get(definition)
    if (known) return known
    const targets: Expression[] = []
    someNode(definition.body, (node) => {
      if (node.kind === 'assign') targets.push(node.target)
      if (node.kind !== 'call') return false
      // A function of the host's may assign to any of its parameters.
      const parameters = this.shader.functions.get(node.name)?.parameters
      const mayAssign = (index: number) =>
        this.host.nativeFunction(node.name) || (parameters && isOutput(parameters[index]))
      targets.push(...node.parameters.filter((_, index) => mayAssign(index)))
      return false
    })
    const names = new Set(targets.flatMap((target) => rootName(target) ?? []))
    this.mutableNames.set(definition, names)
    return names
  }

  private run(statements: Statement[], scope: Scope, call: Call): void {
    for (const [index, statement] of statements.entries()) {
      scope = this.execute(statement, scope, call)
      if (statement.kind === 'return') return
      if (!call.hasReturned || index + 1 === statements.length || !canReturn(statement)) continue
      return void tsl.If(tsl.not(call.hasReturned), () => this.run(statements.slice(index + 1), scope, call))
    }
  }

  /** Returns the scope of the next statement. */
  private execute(statement: Statement, scope: Scope, call: Call): Scope {
    switch (statement.kind) {
      case 'declare': {
        const { name, type, value } = statement
        const stored = value ? store(this.evaluate(value, scope), call.mutable.has(name)) : this.createVariable(type)
        return { name, value: stored, outer: scope }
      }
      case 'block':
        this.run(statement.body, scope, call)
        break
      case 'if': {
        const test = this.evaluate(statement.test, scope)
        const branch = (body: Statement | undefined) => () => void (body && this.execute(body, scope, call))
        if (test instanceof Constant) branch(test.value ? statement.then : statement.otherwise)()
        else {
          const chain = tsl.If(test, branch(statement.then)) as unknown as { Else(run: () => void): void }
          if (statement.otherwise) chain.Else(branch(statement.otherwise))
        }
        break
      }
      case 'for': {
        const inner = statement.start.reduce((outer, start) => this.execute(start, outer, call), scope)
        const step = () => statement.step && this.evaluate(statement.step, inner)
        tsl.Loop(() => {
          tsl.If(tsl.not(toNode(this.evaluate(statement.test, inner))), () => void tsl.Break())
          this.execute(statement.body, inner, { ...call, step })
          if (canReturn(statement.body)) tsl.If(call.hasReturned, () => void tsl.Break())
          step()
        })
        break
      }
      case 'continue':
        call.step!()
        tsl.Continue()
        break
      case 'return': {
        const value = statement.value && this.evaluate(statement.value, scope)
        if (value && call.hasReturned) assign(call.result!, value)
        else if (value) call.result = store(value, false)
        call.hasReturned?.assign(tsl.bool(true))
        break
      }
      case 'break':
        tsl.Break()
        break
      case 'discard':
        tsl.Discard()
        break
      default:
        this.evaluate(statement, scope)
    }
    return scope
  }

  private evaluate(expression: Expression, scope: Scope): Value {
    const valueOf = (part: Expression) => this.evaluate(part, scope)
    switch (expression.kind) {
      case 'literal':
        return new Constant(expression.type, expression.value)
      case 'name':
        for (let local = scope; local; local = local.outer) if (local.name === expression.name) return local.value
        return this.global(expression.name)
      case 'unary':
        return unary(expression.operator, valueOf(expression.operand))
      case 'binary':
        return binary(expression.operator, valueOf(expression.left), valueOf(expression.right))
      case 'assign': {
        const value = valueOf(expression.value)
        const target = valueOf(expression.target)
        assign(target, expression.operator ? binary(expression.operator, target, value) : value)
        return target
      }
      case 'select': {
        const test = valueOf(expression.test)
        if (test instanceof Constant) return valueOf(test.value ? expression.then : expression.otherwise)
        // Inside a TSL function, the statements of an inlined call run only if their side is chosen.
        const sideOf = (side: Expression) =>
          someNode(side, ({ kind }) => kind === 'call') ? deferred(() => toNode(valueOf(side))) : toNode(valueOf(side))
        return tsl.select(test, sideOf(expression.then), sideOf(expression.otherwise))
      }
      case 'field': {
        const object = valueOf(expression.object)
        return object instanceof Struct ? object.fields[expression.name] : toNode(object)[expression.name as 'x']
      }
      case 'index': {
        const [object, index] = [valueOf(expression.object), valueOf(expression.index)]
        return object instanceof List ? object.at(index) : toNode(object).element(toNode(index))
      }
      case 'call':
        return this.evaluateCall(expression.name, expression.parameters, valueOf)
    }
  }

  private evaluateCall(name: string, parameters: Expression[], valueOf: (part: Expression) => Value): Value {
    const native = this.host.nativeFunction(name) ?? BUILT_IN_FUNCTIONS[name]
    if (native) return native(...parameters.map((parameter) => () => valueOf(parameter))) ?? NO_VALUE
    const given = parameters.map(valueOf)
    const fields = this.shader.structs.get(name)
    if (!fields) return this.call(name, ...given)
    return new Struct(Object.fromEntries(fields.map((field, index) => [field.name, store(given[index], false)])))
  }
}
