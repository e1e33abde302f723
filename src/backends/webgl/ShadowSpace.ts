import { Matrix3, Matrix4, type Camera, type IUniform } from 'three'

const MATRICES = ['directionalShadowMatrix', 'sunShadowMatrix', 'spotLightMatrix', 'pointShadowMatrix']
const LOOKUP = '#include <shadowmap_vertex>'
const MOVED_LOOKUP = `{\nvec4 worldPosition = vec4(mvPosition.xyz * mat3(viewMatrix), 1.0);\n${LOOKUP}\n}`

/** Three writes a list of matrices to this uniform, and reads each back multiplied by `toWorld`. */
class MovedMatrices implements IUniform<Matrix4[]> {
  private given: Matrix4[] = []
  private readonly moved: Matrix4[] = []

  constructor(private readonly toWorld: Matrix4) {}

  set value(given: Matrix4[]) {
    this.given = given
  }

  get value(): Matrix4[] {
    const { given, moved } = this
    for (let at = 0; at < given.length; at++) (moved[at] ??= new Matrix4()).multiplyMatrices(given[at], this.toWorld)
    return moved
  }
}

/**
 * Three looks shadows up by world position, which a GPU rounds to 6 cm at 1,000 km. Here positions are measured from
 * the camera, along the world's axes, and the rest goes into the lights' matrices in double precision.
 */
export class ShadowSpace {
  private readonly toWorld = new Matrix4()
  private readonly axes = new Matrix3()

  /** Moves the origin of the space to the camera. Call it before each draw. */
  follow({ matrixWorldInverse }: Camera): void {
    const axes = this.axes.setFromMatrix4(matrixWorldInverse).transpose()
    this.toWorld.setFromMatrix3(axes).multiply(matrixWorldInverse).invert()
  }

  /** Adapts the shadow matrices of a shader that computes `worldPosition` relative to the camera itself. */
  moveUniforms(uniforms: Record<string, IUniform>): void {
    for (const name of MATRICES) if (name in uniforms) uniforms[name] = new MovedMatrices(this.toWorld)
  }

  /** Adapts one of three's built-in shaders. A shader without their shadow chunks is left unchanged. */
  moveShader(shader: { uniforms: Record<string, IUniform>; vertexShader: string }): void {
    if (!shader.vertexShader.includes(LOOKUP) || !shader.vertexShader.includes('#include <worldpos_vertex>')) return
    shader.vertexShader = shader.vertexShader.replace(LOOKUP, MOVED_LOOKUP)
    this.moveUniforms(shader.uniforms)
  }
}
