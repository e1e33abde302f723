import { Box2, Vector2, type BufferGeometry, type Material, type MeshStandardMaterial } from 'three'
import type { GlslBackend } from '../../../backends/glsl/GlslBackend'
import { uvsOf, type Texels } from '../../../species/levels/Texels'
import { hasOwnShader } from './hasOwnShader'
import { sampleColorNode, type MaterialWithNodes } from './sampleColorNode'
import { sampleTextures } from './sampleMips'

const SIDE = 192

/** Reads a material's maps at the middle of each cell, from the finest mip level to the one whose texels match the cells. */
function sampleMaps(
  backend: GlslBackend,
  material: Material,
  corner: Vector2,
  cell: Vector2,
  signal?: AbortSignal,
): Promise<Uint8Array[]> {
  const { map = null, alphaMap = null } = material as MeshStandardMaterial
  const uv = new Vector2()
  const uvs = new Float32Array(SIDE * SIDE * 4)
  for (const [index, texture] of [map, alphaMap].entries()) {
    if (texture?.matrixAutoUpdate) texture.updateMatrix()
    for (let at = 0; texture && at < SIDE * SIDE; at++) {
      uv.set(at % SIDE, Math.floor(at / SIDE))
        .addScalar(0.5)
        .multiply(cell)
        .add(corner)
      uv.applyMatrix3(texture.matrix).toArray(uvs, at * 4 + index * 2)
    }
  }
  const { width, height, repeat } = (alphaMap ?? map)!
  const texelsPerCell = Math.max(cell.x * width * Math.abs(repeat.x), cell.y * height * Math.abs(repeat.y), 1)
  return sampleTextures(backend, uvs, map, alphaMap, 1 + Math.min(Math.round(Math.log2(texelsPerCell)), 5), signal)
}

/** Reads what a material's textures, or its `colorNode`, show over the UVs that the geometries use. */
export async function readTexels(
  backend: GlslBackend,
  material: MaterialWithNodes,
  geometries: BufferGeometry[],
  signal?: AbortSignal,
): Promise<Texels | undefined> {
  const { map, alphaMap } = material as MeshStandardMaterial
  if (!map && !alphaMap && !material.colorNode) return undefined
  const uv = new Vector2()
  const bounds = new Box2()
  for (const geometry of geometries) {
    const uvs = uvsOf(geometry, material) ?? [0, 0]
    for (let at = 0; at < uvs.length; at += 2) bounds.expandByPoint(uv.fromArray(uvs, at))
  }
  const cell = bounds.getSize(new Vector2()).addScalar(1e-6).divideScalar(SIDE)
  const levels = material.colorNode
    ? [await sampleColorNode(backend, material, geometries[0], bounds, SIDE, signal)]
    : await sampleMaps(backend, material, bounds.min, cell, signal)
  const { x: minU, y: minV } = bounds.min
  return {
    points: levels[0],
    means: levels.at(-1)!,
    hasHook: hasOwnShader(material),
    side: SIDE,
    minU,
    minV,
    cellsPerU: 1 / cell.x,
    cellsPerV: 1 / cell.y,
  }
}
