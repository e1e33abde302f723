import type { Material } from 'three'
import type { Insertions, Patch } from '../glsl/Patch'
import type { ShadowSpace } from './ShadowSpace'

type Shader = Parameters<Material['onBeforeCompile']>[0]

const includeOf = (place: string) => `#include <${place.replace('before ', '')}>`
const markerOf = (place: string) => `/* Sward: ${place} */`

function insertAt(shader: string, anchor: string, place: string, text: string): string {
  return shader.replace(anchor, () => (place.startsWith('before ') ? `${text}\n${anchor}` : `${anchor}\n${text}\n`))
}

/**
 * Leaves a comment at each insertion point, so that it can still be found if the user's hook replaces the `#include`.
 */
function mark(source: string, insertions: Insertions): string {
  return Object.keys(insertions).reduce(
    (shader, place) => insertAt(shader, includeOf(place), place, markerOf(place)),
    source,
  )
}

function insert(source: string, insertions: Insertions, clashes: string[], material: Material): string {
  return Object.entries(insertions).reduce((shader, [place, glsl]) => {
    const anchor = [includeOf(place), markerOf(place)].find((text) => shader.includes(text))
    if (!anchor)
      throw new Error(
        `Sward: the shader of ${material.type} "${material.name}" has no ${includeOf(place)}, which Sward extends. Keep that line.`,
      )
    const renamed = clashes.reduce((text, name) => text.replace(RegExp(`\\b${name}\\b`, 'g'), `sward_${name}`), glsl)
    return insertAt(shader, anchor, place, renamed)
  }, source)
}

const functionsOf = (sources: string[]): string[] =>
  sources
    .join()
    .match(/\w+(?=\s*\([^()]*\)\s*\{)/g)
    ?.filter((name) => !/^(if|for|while|switch|defined)$/.test(name)) ?? []

/**
 * Runs the material's own `onBeforeCompile`, and then applies the patch. Names that both use are prefixed in the patch.
 */
function applyPatch(shader: Shader, patch: Patch, material: Material, runHook: () => void): void {
  const { vertex, fragment = {}, uniforms } = patch
  const freeNames = Object.keys(uniforms).filter((name) => !(name in shader.uniforms))
  shader.vertexShader = mark(shader.vertexShader, vertex)
  shader.fragmentShader = mark(shader.fragmentShader, fragment)
  const before = shader.vertexShader + shader.fragmentShader
  runHook()
  // Every ground tile has a material of its own, so the search for names runs only if a hook has changed the source.
  const hasChanged = shader.vertexShader + shader.fragmentShader !== before
  const takenFunctions = hasChanged ? functionsOf([shader.vertexShader, shader.fragmentShader]) : []
  const ownFunctions = hasChanged ? functionsOf([vertex, fragment].flatMap(Object.values)) : []
  const clashes = [
    ...freeNames.filter((name) => name in shader.uniforms),
    ...ownFunctions.filter((name) => takenFunctions.includes(name)),
  ]
  for (const [name, uniform] of Object.entries(uniforms))
    shader.uniforms[clashes.includes(name) ? `sward_${name}` : name] = uniform
  shader.vertexShader = insert(shader.vertexShader, vertex, clashes, material)
  shader.fragmentShader = insert(shader.fragmentShader, fragment, clashes, material)
}

/** Features can add to the environment after a material is made, so this waits until it is compiled. */
function withEnvironment(patch: Patch): Patch {
  const { shared } = patch
  if (!shared) return patch
  const expand = (insertions: Insertions = {}) =>
    Object.fromEntries(Object.entries(insertions).map(([place, glsl]) => [place, shared.expand(glsl)]))
  const uniforms = { ...shared.uniforms, ...patch.uniforms }
  return { ...patch, uniforms, vertex: expand(patch.vertex), fragment: expand(patch.fragment) }
}

/** Extends one of three's materials, after whatever hook it already has. */
export function patchMaterial<M extends Material>(material: M, patch: Patch, shadowSpace?: ShadowSpace): M {
  const previous = material.onBeforeCompile
  const previousKey = material.customProgramCacheKey()
  const patched = new WeakSet<object>()
  let added: Material['onBeforeCompile'] | undefined
  const hook: Material['onBeforeCompile'] = (shader, renderer) => {
    // A hook that the app has assigned may call the previous one, which is this one.
    if (patched.has(shader)) return
    patched.add(shader)
    const { vertexShader, fragmentShader } = shader
    try {
      applyPatch(shader, withEnvironment(patch), material, () => previous.call(material, shader, renderer))
    } catch (error) {
      if (!patch.onHookError) throw error
      applyPatch(Object.assign(shader, { vertexShader, fragmentShader }), withEnvironment(patch), material, () => {})
      patch.onHookError(error)
    }
    if (patch.shared) shadowSpace?.moveShader(shader)
    added?.call(material, shader, renderer)
  }
  patch.shared?.defines.add(material)
  material.customProgramCacheKey = () =>
    `${previousKey}|sward ${typeof patch.key === 'string' ? patch.key : patch.key()}${added ?? ''}`
  // Apps assign or delete `onBeforeCompile` on every material in their scene, for CSM for example. An accessor on the
  // prototype survives both.
  const onBeforeCompile = { get: () => hook, set: (given: typeof hook) => void (added = given) }
  Reflect.deleteProperty(material, 'onBeforeCompile')
  return Object.setPrototypeOf(material, Object.create(Object.getPrototypeOf(material), { onBeforeCompile }))
}
