import { Matrix4, Uniform, type Material } from 'three'
import mainGlsl from './plainMesh.main.glsl?raw'
import parsGlsl from './plainMesh.pars.glsl?raw'

type Shader = Parameters<Material['onBeforeCompile']>[0]

/** The uniforms of every shader that a source's hook has seen, by the material that ran it. */
const uniformsBySource = new WeakMap<Material, Map<Material, Shader['uniforms'][]>>()

/** Gives a material the source's `onBeforeCompile`, so that it does to each plant what it would do to one mesh. */
export function inheritHook(material: Material, source: Material, meshMatrix = new Matrix4()): void {
  const seen = uniformsBySource.get(source) ?? new Map<Material, Shader['uniforms'][]>()
  uniformsBySource.set(source, seen.set(material, []))
  material.addEventListener('dispose', () => seen.delete(material))

  material.onBeforeCompile = (shader, renderer) => {
    const { vertexShader } = shader
    const uniforms = { ...shader.uniforms }
    source.onBeforeCompile(shader, renderer)
    // Apps animate the uniforms of the last shader that their hook saw, so the others must share them.
    for (const [name, uniform] of Object.entries(shader.uniforms))
      if (uniform !== uniforms[name]) for (const other of [...seen.values()].flat()) other[name] = uniform
    seen.get(material)?.push(shader.uniforms)
    if (shader.vertexShader !== vertexShader) showPlainMesh(shader, meshMatrix)
  }
}

function showPlainMesh(shader: Shader, meshMatrix: Matrix4): void {
  const { vertexShader, uniforms } = shader
  // A hook that only compiles on an InstancedMesh expects the instance's matrix.
  if (vertexShader.includes('instanceMatrix') && !vertexShader.includes('USE_INSTANCING')) return
  uniforms.plantFromMesh = new Uniform(meshMatrix)
  uniforms.meshFromPlant = new Uniform(meshMatrix.clone().invert())
  shader.vertexShader = `${parsGlsl}\n${vertexShader.replace(/void\s+main\s*\([^)]*\)\s*\{/, `$&\n${mainGlsl}\n`)}`
}
