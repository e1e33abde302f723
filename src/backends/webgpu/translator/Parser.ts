import type { Declaration, Expression, Shader, Statement } from './syntax'

const QUALIFIERS = /^(const|uniform|attribute|varying|flat|centroid|in|out|inout|highp|mediump|lowp)$/
const ASSIGNMENT = /^([-+*/%&|^]|<<|>>)?=$/
/** From the loosest to the tightest. */
const BINARY_OPERATORS = ['||', '&&', '|', '^', '&', '== !=', '< > <= >=', '<< >>', '+ -', '* / %']
const PRECEDENCE = new Map(BINARY_OPERATORS.flatMap((row, rank) => row.split(' ').map((operator) => [operator, rank])))

const STEP = /^(\+\+|--)$/
const ONE: Expression = { kind: 'literal', type: 'int', value: 1 }

const isName = (token = '') => /^[a-z_]/i.test(token)

function literalOf(token: string): Expression | undefined {
  if (token === 'true' || token === 'false') return { kind: 'literal', type: 'bool', value: Number(token === 'true') }
  if (!/^\.?\d/.test(token)) return undefined
  const type = token.endsWith('u') ? 'uint' : /^(0x.*|\d+)$/.test(token) ? 'int' : 'float'
  return { kind: 'literal', type, value: Number(token.replace(/u$/, '')) }
}

/**
 * Parses preprocessed GLSL. The decoder among three's addons drops the lengths of arrays and the qualifiers of varyings,
 * and its preprocessor needs `eval`.
 */
export class Parser {
  private at = 0

  constructor(private readonly tokens: string[]) {}

  shader(): Shader {
    const shader: Shader = { structs: new Map(), globals: new Map(), functions: new Map() }
    while (this.at < this.tokens.length) {
      if (this.skip(';')) continue
      if (this.skip('struct')) {
        const type = this.name()
        this.expect('{')
        shader.structs.set(
          type,
          this.list(';', '}', () => this.declaration()),
        )
        if (isName(this.peek())) {
          const name = this.name()
          shader.globals.set(name, { kind: 'declare', qualifiers: [], type, name })
        }
        continue
      }
      const declaration = this.declaration()
      if (!this.skip('(')) {
        for (const each of this.declarations(declaration)) shader.globals.set(each.name, each)
        continue
      }
      const parameters = this.list(',', ')', () => this.declaration()).filter(({ type }) => type !== 'void')
      if (this.peek() === '{' && shader.functions.has(declaration.name))
        throw new Error(`Sward: the GLSL translator found two functions named "${declaration.name}".`)
      if (this.skip('{'))
        shader.functions.set(declaration.name, { type: declaration.type, parameters, body: this.block() })
    }
    return shader
  }

  expression(): Expression {
    const left = this.binary(0)
    if (this.skip('?')) {
      const then = this.expression()
      this.expect(':')
      return { kind: 'select', test: left, then, otherwise: this.expression() }
    }
    if (!ASSIGNMENT.test(this.peek())) return left
    return { kind: 'assign', operator: this.next().slice(0, -1), target: left, value: this.expression() }
  }

  private declaration(): Declaration {
    const qualifiers = []
    while (QUALIFIERS.test(this.peek())) qualifiers.push(this.next())
    return this.declarator(qualifiers, this.name())
  }

  /** Reads the rest of a declaration such as `float a = 1.0, b;`. */
  private declarations(first: Declaration): Declaration[] {
    const all = [first]
    while (this.skip(',')) all.push(this.declarator(first.qualifiers, first.type))
    this.expect(';')
    return all
  }

  private declarator(qualifiers: string[], type: string): Declaration {
    // A prototype's parameters need no names.
    const name = isName(this.peek()) ? this.next() : ''
    const length = this.skip('[') ? this.expressionUntil(']') : undefined
    return { kind: 'declare', qualifiers, type, name, length, value: this.skip('=') ? this.expression() : undefined }
  }

  private block(): Statement[] {
    const body = []
    while (!this.skip('}')) body.push(...this.statements())
    return body
  }

  /** Reads up to the end of one statement, which may declare several variables, or be empty. */
  private statements(): Statement[] {
    if (this.skip(';')) return []
    if (this.peek() === 'return' || !isName(this.peek()) || !isName(this.tokens[this.at + 1])) return [this.statement()]
    const declarations = this.declarations(this.declaration())
    if (declarations.some(({ length }) => length)) throw this.error('no array in a function')
    return declarations
  }

  private statement(): Statement {
    if (this.skip('{')) return { kind: 'block', body: this.block() }
    if (this.skip('if')) {
      this.expect('(')
      const test = this.expressionUntil(')')
      return { kind: 'if', test, then: this.statement(), otherwise: this.skip('else') ? this.statement() : undefined }
    }
    if (this.skip('for')) {
      this.expect('(')
      const start = this.statements()
      return {
        kind: 'for',
        start,
        test: this.expressionUntil(';'),
        step: this.expressionUntil(')'),
        body: this.statement(),
      }
    }
    if (this.skip('while')) {
      this.expect('(')
      return { kind: 'for', start: [], test: this.expressionUntil(')'), body: this.statement() }
    }
    const statement = this.simpleStatement()
    this.expect(';')
    return statement
  }

  private simpleStatement(): Statement {
    if (this.skip('return')) return { kind: 'return', value: this.peek() === ';' ? undefined : this.expression() }
    for (const kind of ['break', 'continue', 'discard'] as const) if (this.skip(kind)) return { kind }
    return this.expression()
  }

  private binary(least: number): Expression {
    let left = this.unary()
    for (let rank; (rank = PRECEDENCE.get(this.peek()) ?? -1) >= least;)
      left = { kind: 'binary', operator: this.next(), left, right: this.binary(rank + 1) }
    return left
  }

  private unary(): Expression {
    if (/^[-!~]$/.test(this.peek())) return { kind: 'unary', operator: this.next(), operand: this.unary() }
    if (this.skip('+')) return this.unary()
    if (STEP.test(this.peek())) return { kind: 'assign', operator: this.next()[0], target: this.unary(), value: ONE }
    let object = this.primary()
    for (;;) {
      if (this.skip('.')) object = { kind: 'field', object, name: this.name() }
      else if (this.skip('[')) object = { kind: 'index', object, index: this.expressionUntil(']') }
      else if (STEP.test(this.peek())) {
        const operator = this.next()[0]
        // Its value is the one from before the step.
        const step: Expression = { kind: 'assign', operator, target: object, value: ONE }
        return { kind: 'binary', operator: operator === '+' ? '-' : '+', left: step, right: ONE }
      } else return object
    }
  }

  private primary(): Expression {
    if (this.skip('(')) return this.expressionUntil(')')
    const literal = literalOf(this.peek())
    if (literal) return (this.next(), literal)
    const name = this.name()
    if (!this.skip('(')) return { kind: 'name', name }
    return { kind: 'call', name, parameters: this.list(',', ')', () => this.expression()) }
  }

  private list<Item>(separator: string, end: string, read: () => Item): Item[] {
    const items = []
    while (!this.skip(end)) {
      items.push(read())
      if (this.peek() !== end) this.expect(separator)
    }
    return items
  }

  private expressionUntil(end: string): Expression {
    const expression = this.expression()
    this.expect(end)
    return expression
  }

  private name(): string {
    if (!isName(this.peek())) throw this.error('a name')
    return this.next()
  }

  private expect(token: string): void {
    if (!this.skip(token)) throw this.error(`"${token}"`)
  }

  private skip(token: string): boolean {
    return this.peek() === token && ++this.at > 0
  }

  private peek(): string {
    return this.tokens[this.at] ?? ''
  }

  private next(): string {
    return this.tokens[this.at++]
  }

  private error(expected: string): Error {
    const near = this.tokens.slice(Math.max(this.at - 8, 0), this.at + 4).join(' ')
    return new Error(`Sward: the GLSL translator expected ${expected} and found "${this.peek()}", in: ${near}`)
  }
}
