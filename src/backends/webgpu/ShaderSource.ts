import type { IUniform, Material, Texture } from 'three'
import type { Patch } from '../glsl/Patch'

/** Three writes other code for a texture that has fewer channels, or that it cannot filter and so wraps by itself. */
const samplingOf = (map: Texture | null | undefined) =>
  map?.isTexture ? [map.format, map.type, map.minFilter, map.magFilter, map.wrapS, map.wrapT] : []

/** The GLSL that a node material is built from, and the values that it reads. */
export class ShaderSource {
  patch: Patch | undefined

  constructor(
    readonly vertexShader: string,
    readonly fragmentShader: string,
    readonly uniforms: Record<string, IUniform> = {},
  ) {}

  uniformValue(name: string): unknown {
    const { patch } = this
    return (this.uniforms[name] ?? patch?.uniforms[name] ?? patch?.shared?.uniforms[name])?.value
  }

  /** Materials with equal keys share one build. */
  keyWith(defines: Material['defines']): string {
    const { key = '', uniforms } = this.patch ?? {}
    const filters = Object.values({ ...this.uniforms, ...uniforms }).map(({ value }) => [value].flat().map(samplingOf))
    const own = [this.vertexShader, this.fragmentShader, typeof key === 'string' ? key : key()]
    return [...own, JSON.stringify(defines), filters].join('|')
  }
}

export type SourcedMaterial = Material & { shaderSource: ShaderSource }
