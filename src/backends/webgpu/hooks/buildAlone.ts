import { Mesh, OrthographicCamera, PlaneGeometry, Scene } from 'three'
import { NodeMaterial, type WebGPURenderer } from 'three/webgpu'
import { deferred, type TslNode } from '../tsl'

interface AloneBuilder {
  vertexShader: string
  uniforms: { vertex: { node: { id: number; isTextureNode?: boolean; value: { uuid: string } } }[] }
  build(): void
}

/**
 * Builds some TSL in a vertex shader of its own, and throws what that throws. Returns a text that is equal for two builds
 * only if they have the same code and read the same uniforms.
 */
export function buildAlone(renderer: WebGPURenderer, build: () => TslNode): string {
  const material = Object.assign(new NodeMaterial(), { vertexNode: deferred(build) })
  const backend = renderer.backend as unknown as { createNodeBuilder(mesh: Mesh, renderer: object): AloneBuilder }
  const builder = backend.createNodeBuilder(new Mesh(new PlaneGeometry(), material), renderer)
  Object.assign(builder, { scene: new Scene(), camera: new OrthographicCamera() }).build()
  const uniforms = builder.uniforms.vertex.map(({ node }) => (node.isTextureNode ? node.value.uuid : node.id))
  return `${builder.vertexShader}${uniforms}`
}
