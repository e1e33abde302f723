import type { IUniform, Material, ShaderMaterialParameters } from 'three'
import { NodeMaterial } from 'three/webgpu'
import { ShaderSource } from './ShaderSource'

/** A node material whose nodes are translated from GLSL. Its subclasses say where in three's shader they go. */
export class GlslNodeMaterial extends NodeMaterial {
  readonly shaderSource: ShaderSource
  readonly uniforms: Record<string, IUniform>
  override defines: Material['defines']

  constructor({
    vertexShader = '',
    fragmentShader = '',
    uniforms = {},
    defines,
    fog = false,
    ...settings
  }: ShaderMaterialParameters) {
    super()
    // These two only tell a `ShaderMaterial` which of three's uniforms it needs.
    delete settings.lights
    delete settings.clipping
    this.setValues({ ...settings, fog })
    this.uniforms = uniforms
    this.defines = { ...defines }
    this.shaderSource = new ShaderSource(vertexShader, fragmentShader, uniforms)
  }

  override customProgramCacheKey(): string {
    return this.shaderSource.keyWith(this.defines)
  }
}
