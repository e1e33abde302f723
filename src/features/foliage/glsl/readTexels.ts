import { Box2, Vector2, type BufferGeometry, Material, type MeshStandardMaterial } from 'three'
import type { GlslBackend } from '../../../backends/glsl/GlslBackend'
import { uvsOf, type Texels } from '../../../species/levels/Texels'
import { sampleTextures } from './sampleMips'

const SIDE = 192

/** Reads what a material's textures show over the UVs that the geometries use. */
export async function readTexels(
  backend: GlslBackend,
  material: Material,
  geometries: BufferGeometry[],
  signal?: AbortSignal,
): Promise<Texels | undefined> {
  const { map = null, alphaMap = null } = material as MeshStandardMaterial
  const picture = alphaMap ?? map
  if (!picture) return undefined
  const uv = new Vector2()
  const bounds = new Box2()
  for (const geometry of geometries) {
    const uvs = uvsOf(geometry, material) ?? [0, 0]
    for (let at = 0; at < uvs.length; at += 2) bounds.expandByPoint(uv.fromArray(uvs, at))
  }
  const cell = bounds.getSize(new Vector2()).addScalar(1e-6).divideScalar(SIDE)
  const uvs = new Float32Array(SIDE * SIDE * 4)
  for (const [index, texture] of [map, alphaMap].entries()) {
    if (texture?.matrixAutoUpdate) texture.updateMatrix()
    for (let at = 0; texture && at < SIDE * SIDE; at++) {
      uv.set(at % SIDE, Math.floor(at / SIDE))
        .addScalar(0.5)
        .multiply(cell)
        .add(bounds.min)
      uv.applyMatrix3(texture.matrix).toArray(uvs, at * 4 + index * 2)
    }
  }
  const { width, height, repeat } = picture
  const texelsPerCell = Math.max(cell.x * width * Math.abs(repeat.x), cell.y * height * Math.abs(repeat.y), 1)
  const levelCount = 1 + Math.min(Math.round(Math.log2(texelsPerCell)), 5)
  const levels = await sampleTextures(backend, uvs, map, alphaMap, levelCount, signal)
  const { x: minU, y: minV } = bounds.min
  return {
    points: levels[0],
    means: levels.at(-1)!,
    hasHook: material.onBeforeCompile !== Material.prototype.onBeforeCompile,
    side: SIDE,
    minU,
    minV,
    cellsPerU: 1 / cell.x,
    cellsPerV: 1 / cell.y,
  }
}
