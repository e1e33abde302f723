import {
  BufferAttribute,
  Mesh,
  MeshBasicMaterial,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  WebGLRenderTarget,
  type Box2,
  type BufferGeometry,
  type Material,
} from 'three'
import type { GlslBackend } from '../../../backends/glsl/GlslBackend'

export type MaterialWithNodes = Material & { colorNode?: object | null; opacityNode?: object | null }

/** Returns a quad that spans the UVs. Any other attribute that a node may read is that of the model's middle vertex. */
function quadOver({ min, max }: Box2, model: BufferGeometry): BufferGeometry {
  const quad = new PlaneGeometry(2, 2)
  for (const [name, attribute] of Object.entries(model.attributes)) {
    const { itemSize, count } = attribute
    const values = Float32Array.from({ length: 4 * itemSize }, (_, at) =>
      attribute.getComponent(count >> 1, at % itemSize),
    )
    if (name !== 'position') quad.setAttribute(name, new BufferAttribute(values, itemSize))
  }
  const uvs = Float32Array.of(min.x, max.y, max.x, max.y, min.x, min.y, max.x, min.y)
  return quad.setAttribute('uv', new BufferAttribute(uvs, 2))
}

/** Reads what a material's `colorNode` shows over some UVs, as `sampleTextures` does for its maps. */
export async function sampleColorNode(
  backend: GlslBackend,
  { colorNode, opacityNode = null, uuid, version }: MaterialWithNodes,
  model: BufferGeometry,
  bounds: Box2,
  side: number,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const unlit = Object.assign(new MeshBasicMaterial({ blending: NoBlending }), { colorNode, opacityNode })
  const material = backend.patch(unlit, {
    key: `color node ${uuid} ${version}`,
    uniforms: {},
    vertex: {},
    fragment: { dithering_fragment: 'gl_FragColor = vec4(sqrt(max(diffuseColor.rgb, 0.0)), diffuseColor.a);' },
  })
  const quad = new Mesh(quadOver(bounds, model), material)
  const target = new WebGLRenderTarget(side, side, { depthBuffer: false })
  try {
    return await backend.readPicture({
      object: quad,
      camera: new OrthographicCamera(-1, 1, 1, -1, -1, 1),
      target,
      signal,
    })
  } finally {
    for (const resource of [material, quad.geometry, target]) resource.dispose()
  }
}
