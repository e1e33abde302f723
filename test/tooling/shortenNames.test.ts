import { resolve } from 'node:path'
import { runInNewContext } from 'node:vm'
import ts from 'typescript'
import { transformWithOxc } from 'vite'
import { expect, test } from 'vitest'
import { findInternalNames, forEachNode, isClassMember } from '../../scripts/internalNames.js'
import { createShortener } from '../../scripts/shortenNames.js'
import { createTypeProgram, sourceProgram } from '../../scripts/typeProgram.js'

/** Gives the shortened code, and the value of its last statement. */
async function shortened(source) {
  const path = resolve('src/example.ts')
  const program = createTypeProgram([path], new Map([[path, source]]), { lib: ['lib.es5.d.ts'], types: [] })
  const code = createShortener(program)((await transformWithOxc(source, path)).code, path)
  return { code, value: runInNewContext(code) }
}

test('members that only classes have get short names, in every place that uses them', async () => {
  const { code, value } = await shortened(`
    class Counter {
      private total = 1
      constructor(private readonly stride: number) {}
      advance() { const { total, stride: by = 0 } = this; return (this.total = total + by) }
    }
    class Doubler extends Counter {
      private factor = 2
      doubled() { return super.advance() * this.factor }
    }
    const data = { total: 100, stride: 1000 }
    new Doubler(3).doubled() + data.total + data.stride`)
  expect(value).toBe(1108)
  expect(code).not.toMatch(/this\.(total|stride|factor)|advance|doubled/)
})

test.each([
  ['another instance', 'read(other: A) { return other.secret }'],
  ['a pattern', 'read(other: A) { const { secret } = other; return secret }'],
  ['an assigned pattern', 'read() { let secret; ({ secret } = this); return secret }'],
  ['a string', `read() { return this['secret'] }`],
  ['a plain function', 'read() { return function (this: any) { return this.secret }.call({ secret: 7 }) }'],
  ['Object.assign', 'read() { this.secret = 0; Object.assign(this, { secret: 7 }); return this.secret }'],
])('a private member that is reached through %s still works', async (_, method) => {
  const { value } = await shortened(`class A { private secret = 7; ${method} }; new A().read(new A())`)
  expect(value).toBe(7)
})

test('a name stays if a type, a string or a dependency has it', async () => {
  const { value } = await shortened(`
    interface Saved { typed: number }
    class A { typed = 1; quoted = 2; length = 3; internal = 4 }
    const key = 'quoted'
    Object.keys(new A()).join()`)
  expect(value).toMatch(/^typed,quoted,length,\w\w$/)
})

test("in Sward's source, every property with a shortened name is a member of one of its classes", () => {
  const program = sourceProgram()
  const checker = program.getTypeChecker()
  const shared = new Set(findInternalNames(program).shared)
  const uses = []
  for (const file of program.getSourceFiles().filter(({ isDeclarationFile }) => !isDeclarationFile))
    forEachNode(file, (node) => ts.isPropertyAccessExpression(node) && shared.has(node.name.text) && uses.push(node))
  const strays = uses.filter(({ name }) => !checker.getSymbolAtLocation(name)?.declarations?.every(isClassMember))
  expect(uses.length).toBeGreaterThan(500)
  expect(strays.map((node) => `${node.getSourceFile().fileName}: ${node.getText()}`)).toEqual([])
})
