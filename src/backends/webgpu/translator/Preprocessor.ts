import { fold } from './operators'
import { Parser } from './Parser'

const TOKEN =
  /[a-z_]\w*|0x[\da-f]+u?|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?u?|\+\+|--|&&|\|\||(?:<<|>>|[-+*/%&|^<>=!])=?|\S/gi
const COMMENT = /\/\/.*|\/\*[^]*?\*\//g
const INCLUDE = /#include <(\w+)>/g
const UNROLLED_LOOP =
  /#pragma unroll_loop_start\s+for\s*\(int i\s*=\s*(\d+);\s*i\s*<\s*(\d+);\s*i\+\+\)\s*\{([^]*?)\}\s*#pragma unroll_loop_end/g

interface Macro {
  parameters?: string[]
  body: string[]
}

const tokenize = (text: string): string[] => text.match(TOKEN) ?? []

/** Unrolls the loops that are marked for it, as three does. */
function unroll(source: string): string {
  return source.replace(UNROLLED_LOOP, (_, start: string, end: string, body: string) =>
    Array.from({ length: Number(end) - Number(start) }, (_, turn) =>
      body.replace(/(?<=\[\s*)i(?=\s*\])|UNROLLED_LOOP_INDEX/g, String(Number(start) + turn)),
    ).join('\n'),
  )
}

/** Splits a macro's arguments, which start after `open`. Returns them, and the index of the closing parenthesis. */
function readArguments(tokens: string[], open: number): [string[][], number] {
  const given: string[][] = [[]]
  for (let at = open + 1, depth = 0; at < tokens.length; at++) {
    const token = tokens[at]
    if (depth === 0 && token === ')') return [given, at]
    if (depth === 0 && token === ',') given.push([])
    else given.at(-1)!.push(token)
    depth += Number(token === '(') - Number(token === ')')
  }
  throw new Error(`Sward: the GLSL macro ${tokens[open - 1]} has no closing parenthesis.`)
}

/** Resolves the includes, conditions and macros of one shader. */
export class Preprocessor {
  private readonly macros = new Map<string, Macro>()

  /** As in three, a define whose value is false is left out. */
  constructor(
    defines: Record<string, unknown>,
    private readonly chunkOf: (name: string) => string,
  ) {
    for (const name in defines)
      if (defines[name] !== false) this.macros.set(name, { body: tokenize(`${defines[name]}`) })
  }

  isDefined(name: string): boolean {
    return this.macros.has(name)
  }

  run(source: string): string[] {
    const tokens: string[][] = []
    /** For each open `#if`: whether its current branch is taken, and whether any has been. */
    const conditions: { isOn: boolean; wasOn: boolean }[] = []
    const isActive = () => conditions.every(({ isOn }) => isOn)
    const pieces = unroll(this.include(source)).split(/^[ \t]*#[ \t]*(\w+)[ \t]*(.*)/m)
    for (let at = 0; at < pieces.length; at += 3) {
      const [code, directive = '', rest] = pieces.slice(at, at + 3)
      if (isActive()) tokens.push(this.expand(tokenize(code)))
      if (directive === 'endif') conditions.pop()
      else if (/^(if|el)/.test(directive)) {
        const wasOn = directive.startsWith('el') && conditions.pop()!.wasOn
        const isOn = !wasOn && isActive() && this.holds(directive, rest)
        conditions.push({ isOn, wasOn: wasOn || isOn })
      } else if (directive === 'define' && isActive()) this.define(rest)
      else if (directive === 'undef' && isActive()) this.macros.delete(rest.trim())
    }
    return tokens.flat()
  }

  private include(source: string): string {
    return source.replace(COMMENT, ' ').replace(INCLUDE, (_, name: string) => `\n${this.include(this.chunkOf(name))}\n`)
  }

  private define(text: string): void {
    const [, name, parameters, body] = /^(\w+)(\([^)]*\))?(.*)/.exec(text)!
    this.macros.set(name, {
      parameters: parameters ? (parameters.match(/\w+/g) ?? []) : undefined,
      body: tokenize(body),
    })
  }

  private holds(directive: string, text: string): boolean {
    if (directive === 'else') return true
    if (directive.endsWith('def')) return this.isDefined(text.trim()) === (directive === 'ifdef')
    const known = text.replace(/defined\s*\(\s*(\w+)\s*\)/g, (_, name: string) => (this.isDefined(name) ? '1' : '0'))
    const tokens = this.expand(tokenize(known)).map((token) => (/^(?!true)[a-z_]/i.test(token) ? '0' : token))
    return fold(new Parser(tokens).expression()) !== 0
  }

  /** A macro is not expanded again inside its own body. */
  private expand(tokens: string[], inside: string[] = []): string[] {
    const result: string[] = []
    for (let at = 0; at < tokens.length; at++) {
      const name = tokens[at]
      const macro = inside.includes(name) ? undefined : this.macros.get(name)
      if (!macro || (macro.parameters && tokens[at + 1] !== '(')) {
        result.push(name)
        continue
      }
      let { body } = macro
      if (macro.parameters) {
        const [given, close] = readArguments(tokens, at + 1)
        body = body.flatMap((token) => given[macro.parameters!.indexOf(token)] ?? token)
        at = close
      }
      result.push(...this.expand(body, [...inside, name]))
    }
    return result
  }
}
