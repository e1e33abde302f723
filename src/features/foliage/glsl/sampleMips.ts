import {
  Camera,
  DataTexture,
  FloatType,
  Mesh,
  NoBlending,
  PlaneGeometry,
  RGBAFormat,
  ShaderMaterial,
  Uniform,
  WebGLRenderTarget,
  type BufferGeometry,
  type Texture,
  type WebGLRenderer,
} from 'three'
import { renderOffscreen } from '../../../backends/webgl/renderOffscreen'
import { sampleUvs } from '../../../species/imported/sampleUvs'
import fragmentShader from './sampleMips.frag.glsl?raw'
import vertexShader from './sampleMips.vert.glsl?raw'

/** The number of mip levels. It must match `holdCover.glsl`. */
export const LEVELS = 14
const SIDE = 64

/** Reads what each mip level shows at points spread over the geometries, as RGBA bytes for each level. */
export function sampleMips(
  renderer: WebGLRenderer,
  geometries: BufferGeometry[],
  map: Texture | null,
  alphaMap: Texture | null,
): Uint8Array[] {
  return sampleTextures(renderer, sampleUvs(geometries, [map, alphaMap], SIDE * SIDE), map, alphaMap, LEVELS)
}

/**
 * Reads the first mip levels at a square number of points, each given as a UV in `map` and one in `alphaMap`. It asks
 * the GPU, which alone can read compressed textures and the mipmaps that it made.
 */
export function sampleTextures(
  renderer: WebGLRenderer,
  points: Float32Array,
  map: Texture | null,
  alphaMap: Texture | null,
  levels: number,
): Uint8Array[] {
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
  const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, blending: NoBlending })
  const quad = new Mesh(new PlaneGeometry(2, 2), material)
  quad.frustumCulled = false
  const target = new WebGLRenderTarget(side, side * levels, { depthBuffer: false })
  const size = side * side * 4
  const bytes = new Uint8Array(size * levels)
  renderOffscreen(renderer, quad, new Camera(), target)
  renderer.readRenderTargetPixels(target, 0, 0, side, side * levels, bytes)
  for (const resource of [uvs, material, quad.geometry, target]) resource.dispose()
  return Array.from({ length: levels }, (_, level) => bytes.subarray(level * size, (level + 1) * size))
}
