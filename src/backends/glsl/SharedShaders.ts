import type { IUniform } from 'three'
import type { Environment } from '../../engine/environment/Environment'
import environmentGlsl from './chunks/environment.glsl?raw'
import type { SharedDefines } from './SharedDefines'

/** A placeholder for `environment.glsl` and its extensions, which are known only when the shader is compiled. */
export const ENVIRONMENT_INCLUDE = '#include <sward_environment>'
/** A placeholder for what extensions add to the fragment shaders of the ground and of plants. */
export const FRAGMENT_INCLUDE = '#include <sward_fragment>'

/** What a feature adds to every shader of a terrain. */
export interface ShaderExtension {
  /** The name that is defined while the extension is on. */
  define: string
  /** This GLSL comes before `environment.glsl`, which has a default for each function that an extension may define. */
  glsl?: string
  /** This GLSL comes after `environment.glsl`, and may use what that declares. */
  after?: string
  /** This GLSL takes the place of `FRAGMENT_INCLUDE`. */
  fragment?: string
  /** Whether it can hide the sun, which `shade.glsl` must then tell from the other lights. */
  hidesSun?: boolean
}

/** Brings the environment to GLSL: its uniforms, its functions, and the defines that switch them on. */
export class SharedShaders {
  readonly defines: SharedDefines
  /** The defines that only the ground's materials have. */
  readonly groundDefines: SharedDefines
  private readonly extensions = new Map<ShaderExtension, boolean>()

  constructor(
    private readonly environment: Environment,
    compiler: { createDefines(): SharedDefines },
  ) {
    this.defines = compiler.createDefines()
    this.groundDefines = compiler.createDefines()
  }

  setExtension(extension: ShaderExtension, isOn: boolean): void {
    const { extensions, defines } = this
    extensions.set(extension, isOn)
    defines.set(extension.define, isOn)
    defines.set(
      'HIDDEN_SUN',
      [...extensions].some(([{ hidesSun }, isUsed]) => hidesSun && isUsed),
    )
  }

  get uniforms(): Record<string, IUniform> {
    return this.environment.uniforms
  }

  /** Fills in the placeholders. Call it while a material is being compiled. */
  expand(glsl: string): string {
    const added = (part: 'glsl' | 'after' | 'fragment') =>
      [...this.extensions.keys()].map((extension) => `#ifdef ${extension.define}\n${extension[part] ?? ''}\n#endif`)
    return glsl
      .replace(FRAGMENT_INCLUDE, () => added('fragment').join('\n'))
      .replace(ENVIRONMENT_INCLUDE, () => [...added('glsl'), environmentGlsl, ...added('after')].join('\n'))
  }
}
