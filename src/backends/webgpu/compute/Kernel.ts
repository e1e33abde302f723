import type { BufferAttribute, IUniform, Texture } from 'three'
import type { ComputeNode } from 'three/webgpu'
import commonGlsl from '../chunks/common.glsl?raw'
import { Parser } from '../translator/Parser'
import { Preprocessor } from '../translator/Preprocessor'
import { Translator } from '../translator/Translator'
import { List, nativeOf, toNode, type NativeFunction, type Value } from '../translator/values'
import { deferred, tsl, type TslNode } from '../tsl'
import { UniformBlock } from '../UniformBlock'

/** The invocations in a workgroup. It is the most that every WebGPU device allows. */
export const WORKGROUP_SIZE = 128

/** A buffer that a kernel indexes as an array. Its attribute may be replaced between runs. */
export interface KernelBuffer {
  readonly attribute: BufferAttribute
  /** The GLSL type of one item. */
  readonly type: string
  /** Whether it holds atomic integers, which only `atomicAdd`, `atomicLoad` and `atomicStore` can use. */
  readonly isAtomic?: boolean
}

export interface KernelParameters {
  name: string
  /** It defines `main`. It may use `gl_GlobalInvocationID`, `gl_LocalInvocationID`, `gl_WorkGroupID` and `barrier()`. */
  glsl: string
  defines?: Record<string, unknown>
  uniforms: Record<string, IUniform>
  /** The GLSL uses these by name, without declaring them. WebGPU allows eight. */
  buffers: Record<string, KernelBuffer>
  /** Storage textures, which the GLSL writes with `imageStore(name, texel, value)` without declaring them. */
  images?: Record<string, { readonly texture: Texture }>
  /** GLSL functions that are written in TSL. */
  functions?: Record<string, NativeFunction>
}

const BUILT_IN_VARIABLES: Record<string, string> = {
  gl_GlobalInvocationID: 'globalId',
  gl_LocalInvocationID: 'localId',
  gl_WorkGroupID: 'workgroupId',
}

const BUILT_IN_FUNCTIONS: Record<string, NativeFunction> = {
  barrier: () => void tsl.storageBarrier(),
  atomicAdd: nativeOf(tsl.atomicAdd),
  atomicLoad: nativeOf(tsl.atomicLoad),
  atomicStore: nativeOf((item, value) => void tsl.atomicStore(item, value)),
  imageStore: nativeOf((image, texel, value) => void tsl.textureStore(image, texel, value)),
  floatBitsToUint: nativeOf(tsl.floatBitsToUint),
  uintBitsToFloat: nativeOf(tsl.uintBitsToFloat),
}

/** A compute shader that is translated from GLSL. It reads its uniforms and buffers when its queue is submitted. */
export class Kernel {
  readonly node: ComputeNode
  private readonly dispatchSize = [1, 1, 1]

  constructor(private readonly parameters: KernelParameters) {
    const main = deferred(({ renderer }) => void this.translate(renderer).call('main') as never)
    this.node = tsl.computeKernel(main, [WORKGROUP_SIZE]) as unknown as ComputeNode
    Object.assign(this.node, { name: `Sward ${parameters.name}`, dispatchSize: this.dispatchSize })
  }

  /** It is 1 at first, and at most 65,535. */
  set workgroups(count: number) {
    this.dispatchSize[0] = count
  }

  dispose(): void {
    this.node.dispose()
  }

  private translate(renderer: object): Translator {
    const { glsl, defines, uniforms, buffers, images = {}, functions = {} } = this.parameters
    const variables: Record<string, Value> = {}
    for (const [name, buffer] of Object.entries(buffers)) {
      const node = tsl.storage(buffer.attribute, buffer.type).onObjectUpdate(() => buffer.attribute) as TslNode
      Object.assign(node, { isAtomic: buffer.isAtomic === true })
      variables[name] = new List((index) => node.element(toNode(index)))
    }
    for (const [name, image] of Object.entries(images))
      variables[name] = tsl.storageTexture(image.texture).onObjectUpdate(() => image.texture) as TslNode
    const block = new UniformBlock(renderer, (name) => uniforms[name]?.value)
    const tokens = new Preprocessor({ ...defines, WORKGROUP_SIZE }, () => '').run(`${commonGlsl}\n${glsl}`)
    return new Translator(new Parser(tokens).shader(), {
      variable: (name) => variables[name] ?? tsl[BUILT_IN_VARIABLES[name]],
      nativeFunction: (name) => functions[name] ?? BUILT_IN_FUNCTIONS[name],
      declared: (declaration, length) => block.get(declaration, length),
    })
  }
}
