import {
  DataArrayTexture,
  DataTexture,
  FloatType,
  LinearFilter,
  RGBAFormat,
  RGBAIntegerFormat,
  UnsignedIntType,
  type Matrix3,
  type Texture,
} from 'three'
import type { NodeFrame } from 'three/webgpu'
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

type Item = number | boolean | Matrix3 | { toArray(array: Float32Array, offset: number): unknown }

function ready<T extends Texture>(texture: T, isFiltered: boolean): T {
  if (isFiltered) texture.minFilter = texture.magFilter = LinearFilter
  texture.needsUpdate = true
  return texture
}

/** What a sampler reads while its uniform is null. A binding's kind is fixed when the shader is built. */
const EMPTY = {
  array: ready(new DataArrayTexture(new Uint8Array(8), 1, 1, 2), true),
  filtered: ready(new DataTexture(new Uint8Array(4), 1, 1), true),
  float: ready(new DataTexture(new Float32Array(4), 1, 1, RGBAFormat, FloatType), false),
  unsigned: ready(new DataTexture(new Uint32Array(4), 1, 1, RGBAIntegerFormat, UnsignedIntType), false),
}

function writeItem(item: Item | undefined, floats: Float32Array, at: number): void {
  if (typeof item !== 'object') floats[at] = Number(item ?? 0)
  else if (!('isMatrix3' in item)) item.toArray(floats, at)
  else for (let index = 0; index < 9; index++) floats[at + index + Math.floor(index / 3)] = item.elements[index]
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
  constructor(private readonly read: (name: string, frame?: NodeFrame) => unknown) {}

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
    let node: TslNode | undefined
    const sampler: Sampler = new Sampler(type, (isFiltered) => {
      const empty =
        EMPTY[sampler.isArray ? 'array' : sampler.isUnsigned ? 'unsigned' : isFiltered ? 'filtered' : 'float']
      return (node ??= tsl.uniformTexture(read() ?? empty).onObjectUpdate((frame) => read(frame) ?? empty) as TslNode)
    })
    return sampler
  }

  private write(frame: NodeFrame): void {
    const { entries, floats } = this
    for (let index = 0; index < entries.length; index++) {
      const { name, offset, count, columns, rows } = entries[index]
      const value = this.read(name, frame)
      if (value instanceof Float32Array) {
        const length = Math.min(value.length, count * columns * rows)
        if (rows === 4 && length === value.length) floats.set(value, offset)
        else for (let at = 0; at < length; at++) floats[offset + 4 * Math.floor(at / rows) + (at % rows)] = value[at]
      } else if (Array.isArray(value)) {
        for (let at = 0; at < count; at++) writeItem(value[at], floats, offset + 4 * columns * at)
      } else writeItem((value as Item | null) ?? 0, floats, offset)
    }
  }
}
