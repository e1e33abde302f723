import { resolve } from 'node:path'
import { runInNewContext } from 'node:vm'
import { transformWithOxc } from 'vite'
import { expect, test } from 'vitest'
import { createShortener } from '../../scripts/shortenNames.js'
import { createTypeProgram } from '../../scripts/typeProgram.js'

/** Gives the shortened code, and the value of its last statement. */
async function shortened(source, file = 'src/example.ts') {
  const path = resolve(file)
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

test('a name stays if a type or a string has it', async () => {
  const { value } = await shortened(`
    interface Saved { typed: number }
    class A { typed = 1; quoted = 2; length = 3; internal = 4 }
    const key = 'quoted'
    const { typed, quoted, length, internal } = new A()
    Object.keys(new A()).join()`)
  expect(value).toMatch(/^typed,quoted,length,\w$/)
})

test.each([
  ['a built-in object has it too', `class A { concat = 1 }; new A().concat + 'ab'.concat('c').indexOf('c')`, 3],
  ['an untyped object may have it', `class A { count = 1 }; new A().count + JSON.parse('{"count":2}').count`, 3],
  ['a pattern takes it from another object', `class A { abs = 1 }; const { abs } = Math; abs(-2) + new A().abs`, 3],
  ['it is inherited', `class A extends Error { message = 'own' }; const a = new A(); a.message + a`, 'ownError: own'],
  ['the source never uses it', 'class A { isThing = true }; JSON.stringify(new A())', '{"isThing":true}'],
])('a name stays if %s', async (_, source, expected) => {
  expect((await shortened(source)).value).toBe(expected)
})

test.each(['src/backends/webgpu/example.ts', 'src/features/grass/tsl/example.ts'])(
  'a class in %s keeps its public names, which three and the GLSL look up',
  async (file) => {
    const source =
      'class A { private factor = 2; horizonEye = this.factor }; new A().horizonEye; Object.keys(new A()).join()'
    expect((await shortened(source, file)).value).toMatch(/^\w,horizonEye$/)
  },
)

test("a mixin's members stay apart from those of the class that it extends", async () => {
  const { value } = await shortened(`
    class A { private first = 1; one() { return this.first } }
    const extend = (Base: typeof A) => { class B extends Base { private second = 10; two() { return this.second } }; return B }
    const mixed = new (extend(A))()
    mixed.one() + mixed.two()`)
  expect(value).toBe(11)
})
