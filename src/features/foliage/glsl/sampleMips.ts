import {
  DataTexture,
  FloatType,
  Mesh,
  NoBlending,
  OrthographicCamera,
  PlaneGeometry,
  RGBAFormat,
  Uniform,
  WebGLRenderTarget,
  type BufferGeometry,
  type Texture,
} from 'three'
import type { GlslBackend } from '../../../backends/glsl/GlslBackend'
import { sampleUvs } from '../../../species/imported/sampleUvs'
import fragmentShader from './sampleMips.frag.glsl?raw'
import vertexShader from './sampleMips.vert.glsl?raw'

/** The number of mip levels. It must match `holdCover.glsl`. */
export const LEVELS = 14
const SIDE = 64

/** Reads what each mip level shows at points spread over the geometries, as RGBA bytes for each level. */
export function sampleMips(
  backend: GlslBackend,
  geometries: BufferGeometry[],
  map: Texture | null,
  alphaMap: Texture | null,
): Promise<Uint8Array[]> {
  return sampleTextures(backend, sampleUvs(geometries, [map, alphaMap], SIDE * SIDE), map, alphaMap, LEVELS)
}

/**
 * Reads the first mip levels at a square number of points, each given as a UV in `map` and one in `alphaMap`. It asks
 * the GPU, which alone can read compressed textures and the mipmaps that it made.
 */
export async function sampleTextures(
  backend: GlslBackend,
  points: Float32Array,
  map: Texture | null,
  alphaMap: Texture | null,
  levels: number,
  signal?: AbortSignal,
): Promise<Uint8Array[]> {
  const side = Math.sqrt(points.length / 4)
  const uvs = new DataTexture(points, side, side, RGBAFormat, FloatType)
  uvs.needsUpdate = true
  const uniforms = {
    uvs: new Uniform(uvs),
    map: new Uniform(map),
    alphaMap: new Uniform(alphaMap),
    hasMap: new Uniform(map !== null),
    hasAlphaMap: new Uniform(alphaMap !== null),
    mapLevelOffset: new Uniform(map && alphaMap ? Math.log2(map.width / alphaMap.width) : 0),
  }
  const material = backend.createPassMaterial({ uniforms, vertexShader, fragmentShader, blending: NoBlending })
  const quad = new Mesh(new PlaneGeometry(2, 2), material)
  quad.frustumCulled = false
  const target = new WebGLRenderTarget(side, side * levels, { depthBuffer: false })
  const size = side * side * 4
  try {
    const bytes = await backend.readPicture({ object: quad, camera: new OrthographicCamera(), target, signal })
    return Array.from({ length: levels }, (_, level) => bytes.subarray(level * size, (level + 1) * size))
  } finally {
    for (const resource of [uvs, material, quad.geometry, target]) resource.dispose()
  }
}
