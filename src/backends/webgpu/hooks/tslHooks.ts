import type { WebGPURenderer } from 'three/webgpu'
import type { PlantShaderProps } from '../../../core/description/types'
import { hashText } from '../../../core/hash'
import { TSL_SUFFIX } from '../../glsl/hooks/HookCode'
import { nativeOf, type NativeFunction } from '../translator/values'
import { deferred, tsl, type TslNode } from '../tsl'
import { buildAlone } from './buildAlone'
import type { NodeShaderProps } from './tslHookTypes'

type Hook = (inputs: Record<string, TslNode>) => TslNode | Record<string, TslNode | undefined> | void

/** What each hook may change. A node that it returns is the first of these. */
const OUTPUTS = { displacement: ['offset'], color: ['color', 'emissive'] }

/** Calls a hook, and assigns what it returns. It may also assign to its outputs itself. */
function run(hook: Hook, inputs: Record<string, TslNode>, outputs: Record<string, TslNode>): void {
  const result = hook(Object.assign(inputs, outputs)) ?? {}
  const changes = 'isNode' in result ? { [Object.keys(outputs)[0]]: result as TslNode } : result
  const values = Object.entries(changes).flatMap(([name, node]) => {
    if (!(name in outputs))
      throw new Error(`it returns "${name}", which is not one of ${Object.keys(outputs).join(', ')}`)
    // A `Fn` that only assigns returns a node too, which has no value.
    const value =
      node &&
      deferred((builder) => (node.getNodeType?.(builder) === 'void' ? tsl.bypass(outputs[name], node) : tsl.vec3(node)))
    return value ? [[outputs[name], value.toVar()]] : []
  })
  for (const [output, value] of values) output.assign(value)
}

interface Described {
  /** Equal for functions that build the same shader, so that an inline function compiles nothing on each render. */
  signature: number
  readsTime: boolean
  native: NativeFunction
}

const described = new WeakMap<Hook, Described>()

function describe(hook: Hook, outputNames: string[], renderer: WebGPURenderer): Described {
  const named = (nodes: TslNode[]) => Object.fromEntries(outputNames.map((name, index) => [name, nodes[index]]))
  let readsTime = false
  const code = buildAlone(renderer, () => {
    const [root, ...outputs] = [0, 1, 2].map((index) => tsl.positionGeometry.add(index).toVar())
    const inputs = {
      root,
      along: root.x,
      get time() {
        readsTime = true
        return root.y
      },
    }
    run(hook, inputs, named(outputs))
    return tsl.vec4(outputs[0].add(outputs[1]), 1)
  })
  const native = nativeOf((root, along, time, ...outputs) => run(hook, { root, along, time }, named(outputs)))
  return { signature: hashText(0, code) >>> 0, readsTime, native }
}

/** Rewrites each TSL function of a `shader` as GLSL that calls it, so that both kinds of hook take one path from here on. */
export function asGlslHooks(shader: NodeShaderProps, plant: string, renderer: WebGPURenderer): PlantShaderProps {
  let glsl = shader as PlantShaderProps
  for (const field of ['displacement', 'color'] as const) {
    const hook = shader?.[field] as Hook | string | undefined
    if (typeof hook !== 'function') continue
    try {
      if (!described.has(hook)) described.set(hook, describe(hook, OUTPUTS[field], renderer))
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : cause
      throw new Error(
        `Sward: the shader.${field} of the plant "${plant}" does not build: ${reason}. Mend that function.`,
        { cause },
      )
    }
    const { signature, readsTime, native } = described.get(hook)!
    const name = `${field}${signature}${TSL_SUFFIX}`
    // The empty body is for the check of the GLSL. In a material, the uniform of the same name takes its place.
    const definition = `void ${name}(vec3, float, float, ${OUTPUTS[field].map(() => 'inout vec3')}) {}`
    glsl = {
      ...glsl,
      uniforms: { ...glsl.uniforms, [name]: { value: native } },
      common: `${glsl.common ?? ''}\n${definition}`,
      [field]: `${name}(root, along, ${readsTime ? 'time' : '0.0'}, ${OUTPUTS[field]});`,
    }
  }
  return glsl
}
