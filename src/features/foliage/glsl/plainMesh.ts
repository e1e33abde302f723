import { Matrix4, Uniform, type Material } from 'three'
import mainGlsl from './plainMesh.main.glsl?raw'
import parsGlsl from './plainMesh.pars.glsl?raw'

/** Wraps a material's hook, so that what it does to one mesh in three it does to each plant. */
export function hookAsPlainMesh(source: Material, meshMatrix = new Matrix4()): Material['onBeforeCompile'] {
  return (shader, renderer) => {
    const before = shader.vertexShader
    source.onBeforeCompile(shader, renderer)
    const { vertexShader } = shader
    // A hook that only compiles on an InstancedMesh expects the instance's matrix.
    const isForInstances = vertexShader.includes('instanceMatrix') && !vertexShader.includes('USE_INSTANCING')
    if (vertexShader === before || isForInstances) return
    shader.uniforms.plantFromMesh = new Uniform(meshMatrix)
    shader.uniforms.meshFromPlant = new Uniform(meshMatrix.clone().invert())
    shader.vertexShader = `${parsGlsl}\n${vertexShader.replace(/void\s+main\s*\([^)]*\)\s*\{/, `$&\n${mainGlsl}\n`)}`
  }
}
