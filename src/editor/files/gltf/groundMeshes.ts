import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DataTexture,
  LinearFilter,
  Mesh,
  MeshStandardMaterial,
  SRGBColorSpace,
} from 'three'
import { trimeshOf } from '../../../core/ground/colliders'
import { cellOf, regionAround, type Region } from '../../../core/region'
import { mix, saturate } from '../../../core/scalar'
import { Site } from '../../../core/Site'
import type { World } from '../../../core/World'
import { bareGroundColor } from '../../../engine/environment/bareGroundColor'
import type { GroundPalette } from '../../../engine/environment/GroundPalette'
import { coverSources } from '../../../streaming/jobs/coverSources'

const PIECES = 4
const PIECE_TEXELS = 128
const SIDE = PIECES * PIECE_TEXELS

/** Paints the mean colour of the layers and grasses, as they look from afar. The first row is the region's least z. */
function paintGround(world: World, palette: GroundPalette, region: Region): DataTexture {
  const data = new Uint8Array(4 * SIDE * SIDE)
  const view = new DataView(data.buffer)
  const [site, color, paint] = [new Site(), new Color(), new Color()]
  // Covers are blurred to suit the size of their region, so small pieces keep the edges sharp.
  for (let index = 0; index < PIECES * PIECES; index++) {
    const [across, down] = [index % PIECES, Math.floor(index / PIECES)]
    const piece = cellOf(region, PIECES, across, down)
    const sources = coverSources(world, piece).filter(({ kind }) => kind === 'layer' || kind === 'grass')
    const paints = sources.map((source) => palette.styleOf(source).color)
    for (let texel = 0; texel < PIECE_TEXELS * PIECE_TEXELS; texel++) {
      const [column, row] = [texel % PIECE_TEXELS, Math.floor(texel / PIECE_TEXELS)]
      site.x = mix(piece.minX, piece.maxX, (column + 0.5) / PIECE_TEXELS)
      site.z = mix(piece.minZ, piece.maxZ, (row + 0.5) / PIECE_TEXELS)
      world.ground.locate(site)
      bareGroundColor(site.normalY, color)
      sources.forEach((source, at) => color.lerp(paint.fromArray(paints[at].toArray()), saturate(source.at(site))))
      view.setUint32(
        4 * ((down * PIECE_TEXELS + row) * SIDE + across * PIECE_TEXELS + column),
        color.getHex() * 256 + 255,
      )
    }
  }
  const texture = new DataTexture(data, SIDE, SIDE)
  texture.setValues({ colorSpace: SRGBColorSpace, magFilter: LinearFilter, minFilter: LinearFilter })
  return texture
}

function meshOf(name: string, positions: Float32Array, indices: Uint32Array, material: MeshStandardMaterial) {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3))
  geometry.setIndex(new BufferAttribute(indices, 1)).computeVertexNormals()
  material.name = name
  return Object.assign(new Mesh(geometry, material), { name })
}

/** Raises the ground's triangles that touch water to its level. Those at the shore reach into the bank. */
function waterMesh({ waters }: World, ground: Float32Array, indices: Uint32Array): Mesh[] {
  const levels = Array.from({ length: waters ? ground.length / 3 : 0 }, (_, vertex) => {
    const [x, y, z] = ground.subarray(3 * vertex)
    return waters!.waterAt(x, z, y)?.level
  })
  const positions: number[] = []
  for (let at = 0; waters && at < indices.length; at += 3) {
    const corners = [...indices.subarray(at, at + 3)]
    const level = corners.map((vertex) => levels[vertex]).find((each) => each !== undefined)
    if (level === undefined) continue
    for (const vertex of corners) positions.push(ground[3 * vertex], levels[vertex] ?? level, ground[3 * vertex + 2])
  }
  if (positions.length === 0) return []
  const material = new MeshStandardMaterial({ color: '#24525c', roughness: 0.1, transparent: true, opacity: 0.85 })
  const order = new Uint32Array(positions.length / 3).map((_, index) => index)
  return [meshOf('water', Float32Array.from(positions), order, material)]
}

/** Returns a heightfield's finest triangles in a region, with its colours in one texture, and the water on them. */
export function groundMeshes(world: World, palette: GroundPalette, region: Region): Mesh[] {
  const [positions, indices] = trimeshOf(world.ground, region)?.args ?? []
  if (!positions || !indices) return []
  const last = positions.length - 3
  const bounds = regionAround([0, last].map((at) => [positions[at], positions[at + 2]]))
  const ground = meshOf(
    'ground',
    positions,
    indices,
    new MeshStandardMaterial({ map: paintGround(world, palette, bounds) }),
  )
  const uvs = new Float32Array((2 * positions.length) / 3)
  for (let vertex = 0; 2 * vertex < uvs.length; vertex++) {
    uvs[2 * vertex] = (positions[3 * vertex] - bounds.minX) / (bounds.maxX - bounds.minX)
    uvs[2 * vertex + 1] = (positions[3 * vertex + 2] - bounds.minZ) / (bounds.maxZ - bounds.minZ)
  }
  ground.geometry.setAttribute('uv', new BufferAttribute(uvs, 2))
  return [ground, ...waterMesh(world, positions, indices)]
}
