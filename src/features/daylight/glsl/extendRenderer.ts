import { ShaderLib, type Camera, type Scene, type ShaderMaterial, type WebGLRenderer } from 'three'
import { FAR_EDGE, SKY_VECTORS, type SkyState } from '../SkyState'
import { switchChunks } from './daylightChunks'

// Three has no hook for light or fog of one's own in every material. So a renderer's two entry points that compile are
// wrapped, and three's chunks are swapped for the length of each call. Other scenes and canvases never see the change.

interface Source {
  state: SkyState
  hazeDistance(camera: Camera): number
}

/** Three clones a material's uniforms, but not typed arrays or array-like objects, so all materials share these. */
const values = /* @__PURE__ */ new Float32Array(4 * SKY_VECTORS)
const maps: { 0: unknown; 1: unknown; length: 2 } = { 0: null, 1: null, length: 2 }
const UNIFORMS = { daylightValues: { value: values }, daylightMaps: { value: maps } }

function load(source: Source, camera: Camera): void {
  const { state } = source
  values.set(state.values)
  values[FAR_EDGE] = source.hazeDistance(camera)
  maps[0] = state.cloudMap
  maps[1] = state.shadeMap
}

function unload(): void {
  values.fill(0)
  maps[0] = maps[1] = null
}

function wrap(renderer: WebGLRenderer, sources: Map<unknown, Source>): () => void {
  const { renderBufferDirect, compile } = renderer
  // These entries stay for good: a material keeps one list of uniforms for all of its programs, old and new.
  for (const { uniforms } of Object.values(ShaderLib)) if ('fogColor' in uniforms) Object.assign(uniforms, UNIFORMS)

  const draw: typeof renderBufferDirect = (camera, scene, geometry, material, object, group) => {
    const source = sources.get(scene)
    if (source) {
      load(source, camera)
      const { uniforms } = material as ShaderMaterial
      if ('isShaderMaterial' in material && !uniforms.daylightValues) Object.assign(uniforms, UNIFORMS)
    }
    const before = switchChunks(source !== undefined)
    try {
      renderBufferDirect.call(renderer, camera, scene, geometry, material, object, group)
    } finally {
      switchChunks(before)
      if (source) unload()
    }
  }
  const compileAll: typeof compile = (object, camera, scene) => {
    const before = switchChunks(sources.has(scene ?? object))
    try {
      return compile.call(renderer, object, camera, scene)
    } finally {
      switchChunks(before)
    }
  }
  renderer.renderBufferDirect = draw
  renderer.compile = compileAll
  return () => {
    // If another library has wrapped these since, they stay in its chain, and pass every call through.
    if (renderer.renderBufferDirect === draw) renderer.renderBufferDirect = renderBufferDirect
    if (renderer.compile === compileAll) renderer.compile = compile
  }
}

const extended = /* @__PURE__ */ new WeakMap<WebGLRenderer, { sources: Map<unknown, Source>; unwrap: () => void }>()

/** Gives every material of a scene the haze, the shade and the reflections of a sky. Returns a function that ends it. */
export function extendRenderer(renderer: WebGLRenderer, scene: Scene, source: Source): () => void {
  if (!extended.has(renderer)) {
    const sources = new Map<unknown, Source>()
    extended.set(renderer, { sources, unwrap: wrap(renderer, sources) })
  }
  const { sources, unwrap } = extended.get(renderer)!
  sources.set(scene, source)
  return () => {
    sources.delete(scene)
    if (sources.size > 0) return
    unwrap()
    extended.delete(renderer)
  }
}
