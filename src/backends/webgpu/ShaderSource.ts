import type { IUniform, Material } from 'three'
import type { Patch } from '../glsl/Patch'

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

  /** Materials with equal keys share one build. Three writes other code for a texture that it cannot filter. */
  keyWith(defines: Material['defines']): string {
    const { key = '', uniforms } = this.patch ?? {}
    const filters = Object.values({ ...this.uniforms, ...uniforms }).map(({ value }) => value?.magFilter)
    const own = [this.vertexShader, this.fragmentShader, typeof key === 'string' ? key : key()]
    return [...own, JSON.stringify(defines), filters].join('|')
  }
}

export type SourcedMaterial = Material & { shaderSource: ShaderSource }
