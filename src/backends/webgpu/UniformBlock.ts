import type { NodeFrame } from 'three/webgpu'
import { emptyTexture } from './emptyTexture'
import { binary } from './translator/operators'
import type { Declaration } from './translator/syntax'
import { Constant, List, Sampler, toNode, type Value } from './translator/values'
import { tsl, type TslNode } from './tsl'

interface Entry {
  name: string
  /** Its first float in the buffer. */
  offset: number
  count: number
  /** The vectors that one item takes, and the floats that each of those uses. */
  columns: number
  rows: number
}

/** Vectors and colours are known by their fields, because those of a user's hook come back from JSON as plain objects. */
type Item = number | boolean | Record<string, number> | { elements: number[] }

function writeItem(item: Item | null | undefined, floats: Float32Array, at: number, rows: number): void {
  if (typeof item !== 'object' || item === null) floats[at] = Number(item ?? 0)
  else if ('elements' in item) writeNumbers(item.elements as number[], floats, at, rows, rows * rows)
  else for (let row = 0; row < rows; row++) floats[at + row] = item[('r' in item ? 'rgb' : 'xyzw')[row]]
}

/** Each vector in the buffer takes four floats, however many it uses. */
function writeNumbers(numbers: ArrayLike<number>, floats: Float32Array, at: number, rows: number, most: number): void {
  if (rows === 4 && numbers.length <= most) return floats.set(numbers, at)
  const length = Math.min(numbers.length, most)
  for (let index = 0; index < length; index++)
    floats[at + 4 * Math.floor(index / rows) + (index % rows)] = numbers[index]
}

/**
 * The uniforms that one shader reads, whichever material it is drawing. They share one buffer, because TSL would give each
 * array its own, and WebGPU allows twelve.
 */
export class UniformBlock {
  private readonly entries: Entry[] = []
  private readonly values = new Map<string, Value>()
  private floats = new Float32Array(0)
  private readonly buffer = tsl.buffer(this.floats, 'vec4', 0).onObjectUpdate((frame) => this.write(frame)) as TslNode

  /** Without a frame, `read` gives the value for the material that is being built. */
  constructor(
    private readonly renderer: object,
    private readonly read: (name: string, frame?: NodeFrame) => unknown,
  ) {}

  get({ name, type }: Pick<Declaration, 'name' | 'type'>, length?: number): Value {
    if (!this.values.has(name))
      this.values.set(
        name,
        type.includes('sampler') ? this.addSamplers(name, type, length) : this.add(name, type, length),
      )
    return this.values.get(name)!
  }

  private add(name: string, type: string, length: number | undefined): Value {
    const rows = Number(/\d/.exec(type) ?? 1)
    const columns = type.startsWith('mat') ? rows : 1
    const offset = this.floats.length
    this.entries.push({ name, offset, count: length ?? 1, columns, rows })
    this.floats = new Float32Array(offset + 4 * columns * (length ?? 1))
    Object.assign(this.buffer, { value: this.floats, bufferCount: this.floats.length / 4 })

    const itemAt = (index: Value) => {
      const first = columns === 1 ? index : binary('*', index, new Constant('int', columns))
      const vectors = Array.from({ length: columns }, (_, column) => {
        const vector = this.buffer.element(toNode(binary('+', first, new Constant('int', offset / 4 + column))))
        return rows === 4 ? vector : vector['xyz'.slice(0, rows) as 'xyz']
      })
      if (type === 'bool') return tsl.notEqual(vectors[0], 0)
      return /^(float|vec)/.test(type) ? vectors[0] : tsl[type](...vectors)
    }
    return length === undefined ? itemAt(new Constant('int', 0)) : new List(itemAt)
  }

  private addSamplers(name: string, type: string, length: number | undefined): Value {
    if (length === undefined) return this.createSampler(type, (frame) => this.read(name, frame))
    const samplers = Array.from({ length }, (_, index) =>
      this.createSampler(type, (frame) => (this.read(name, frame) as ArrayLike<unknown> | undefined)?.[index]),
    )
    return new List((index) => samplers[(index as Constant).value])
  }

  private createSampler(type: string, read: (frame?: NodeFrame) => unknown): Sampler {
    if (!/^u?sampler2D(Array)?$/.test(type)) throw new Error(`Sward: the GLSL translator cannot read a ${type}.`)
    let node: TslNode | undefined
    const sampler: Sampler = new Sampler(type, (isFiltered) => {
      const empty = emptyTexture(
        this.renderer,
        sampler.isArray ? 'array' : sampler.isUnsigned ? 'unsigned' : isFiltered ? 'filtered' : 'float',
      )
      return (node ??= tsl.uniformTexture(read() ?? empty).onObjectUpdate((frame) => read(frame) ?? empty) as TslNode)
    })
    return sampler
  }

  private write(frame: NodeFrame): void {
    const { entries, floats } = this
    for (let index = 0; index < entries.length; index++) {
      const { name, offset, count, columns, rows } = entries[index]
      const value = this.read(name, frame)
      const list = Array.isArray(value) || ArrayBuffer.isView(value) ? (value as ArrayLike<Item>) : undefined
      if (!list) writeItem(value as Item, floats, offset, rows)
      else if (typeof list[0] === 'number')
        writeNumbers(list as ArrayLike<number>, floats, offset, rows, count * columns * rows)
      else for (let at = 0; at < count; at++) writeItem(list[at], floats, offset + 4 * columns * at, rows)
    }
  }
}
