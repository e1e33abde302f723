import { ShaderChunk, type IUniform, type Material } from 'three'
import matteLightGlsl from './chunks/matteLight.glsl?raw'
import type { ShadowSpace } from './ShadowSpace'

/** GLSL to put after each of three's `#include`s, by the chunk's name. */
export type Insertions = Record<string, string>

export interface Patch {
  /** Tells this patch's GLSL from every other's. */
  key: string
  uniforms: Record<string, IUniform>
  vertex: Insertions
  fragment?: Insertions
  /** For a material that receives shadows. */
  shadowSpace?: ShadowSpace
}

// Up to r186, an environment's diffuse light arrives through the specular term, which matte materials drop.
const ambient = ShaderChunk.lights_fragment_end.includes('iblIrradiance') ? '(light + iblIrradiance)' : 'light'
/** Goes after `lights_physical_pars_fragment`, and calls a `matteResponse` of the shader's own. */
export const MATTE_LIGHT = `#define AMBIENT(light) ${ambient}\n${matteLightGlsl}`

function insert(source: string, insertions: Insertions, material: Material): string {
  return Object.entries(insertions).reduce((shader, [chunk, glsl]) => {
    const anchor = `#include <${chunk}>`
    if (!shader.includes(anchor))
      throw new Error(
        `Sward: the shader of ${material.type} "${material.name}" has no ${anchor}, which Sward extends. Keep that line.`,
      )
    return shader.replace(anchor, () => `${anchor}\n${glsl}\n`)
  }, source)
}

/** Extends one of three's materials, after whatever hook it already has. */
export function patchMaterial<M extends Material>(material: M, patch: Patch): M {
  const previous = material.onBeforeCompile
  const key = `${material.customProgramCacheKey()}|sward ${patch.key}`
  const patched = new WeakSet<object>()
  let added: Material['onBeforeCompile'] | undefined
  const hook: Material['onBeforeCompile'] = (shader, renderer) => {
    // An added hook may call the one that it found.
    if (patched.has(shader)) return
    patched.add(shader)
    previous.call(material, shader, renderer)
    Object.assign(shader.uniforms, patch.uniforms)
    shader.vertexShader = insert(shader.vertexShader, patch.vertex, material)
    shader.fragmentShader = insert(shader.fragmentShader, patch.fragment ?? {}, material)
    patch.shadowSpace?.moveShader(shader)
    added?.call(material, shader, renderer)
  }
  material.customProgramCacheKey = () => (added ? key + added : key)
  // Apps go through their scene and assign or delete every material's hook, as for CSM. On a prototype, ours outlasts both.
  const onBeforeCompile = { get: () => hook, set: (given: typeof hook) => void (added = given) }
  Reflect.deleteProperty(material, 'onBeforeCompile')
  return Object.setPrototypeOf(material, Object.create(Object.getPrototypeOf(material), { onBeforeCompile }))
}
