import type { Region } from '../../../core/region'
import { Site } from '../../../core/Site'
import type { GroundTile } from '../../../streaming/jobs/buildGround'
import type { CoverChannel } from '../../../streaming/jobs/coverSources'
import { placeOnGrid } from '../../../streaming/jobs/groundGrid'
import type { SurfaceTile } from '../../../streaming/surface/buildSurfaceTile'
import { groupByPaint } from './groupByPaint'
import type { OverlayTile } from './OverlayMaterials'

/** The kinds of channel that colour a pixel by themselves. The others only change what these have laid. */
const PAINTS: CoverChannel['kind'][] = ['layer', 'grass', 'density']
/** A flat tile is one quad. If only a part of it is painted, its overlay has this many cells a side. */
const FLAT_CELLS = 16

/** Returns the cover map with one kind of channel cleared, and a flag for each texel that some other channel paints. */
function readCover(
  { channels, cover, coverSize }: GroundTile | SurfaceTile,
  omitted: CoverChannel['kind'] | undefined,
) {
  const texels = coverSize * coverSize
  const painted = new Uint8Array(texels)
  const kept = channels.some(({ kind }) => kind === omitted) ? cover.slice() : cover
  channels.forEach(({ kind }, slot) => {
    const first = (slot >> 2) * texels * 4 + (slot & 3)
    if (kind === omitted) for (let texel = 0; texel < texels; texel++) kept[first + 4 * texel] = 0
    else if (PAINTS.includes(kind))
      for (let texel = 0; texel < texels; texel++) if (cover[first + 4 * texel] > 0) painted[texel] = 1
  })
  return { cover: kept, painted }
}

/** Replaces a flat tile's two triangles by a grid. Its own vertices stay first, for its skirts and for morphing. */
function subdivide(tile: GroundTile, width: number, length: number) {
  const [positions, normals] = [[...tile.positions], [...tile.normals]]
  const indices: number[] = []
  const site = new Site()
  const columns = FLAT_CELLS + 1
  for (let row = 0; row < columns; row++) {
    for (let column = 0; column < columns; column++) {
      const [x, z] = [(width * column) / FLAT_CELLS, (length * row) / FLAT_CELLS]
      const near = positions.length / 3
      placeOnGrid(site, tile, x, z)
      positions.push(x, site.y, z)
      normals.push(site.normalX, site.normalY, site.normalZ)
      if (row < FLAT_CELLS && column < FLAT_CELLS)
        indices.push(near, near + columns, near + 1, near + 1, near + columns, near + columns + 1)
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    indices: new Uint16Array([...indices, ...tile.indices.subarray(6)]),
    firstSkirt: indices.length,
  }
}

/** A heightfield's cover map spans its tile. */
function fromHeightfield(tile: GroundTile, { minX, minZ, maxX, maxZ }: Region, isPartlyPainted: boolean) {
  const cells = (tile.columns - 1) * (tile.rows - 1)
  const mesh = { ...tile, firstSkirt: 6 * cells, isTransparent: false }
  if (cells === 1 && isPartlyPainted) Object.assign(mesh, subdivide(tile, maxX - minX, maxZ - minZ))
  const { positions } = mesh
  const coverUvs = new Float32Array((positions.length / 3) * 2)
  for (let vertex = 0; vertex < coverUvs.length / 2; vertex++) {
    coverUvs[vertex * 2] = positions[vertex * 3] / (maxX - minX)
    coverUvs[vertex * 2 + 1] = positions[vertex * 3 + 2] / (maxZ - minZ)
  }
  return { ...mesh, coverUvs }
}

/**
 * Returns the overlay of a tile, without the channels of the `omitted` kind. A tile that nothing paints has none, unless
 * snow may come to lie on it.
 */
export function overlayTileOf(
  data: GroundTile | SurfaceTile,
  region: Region,
  omitted: CoverChannel['kind'] | undefined,
  takesSnow: boolean,
): OverlayTile | undefined {
  const { cover, painted } = readCover(data, omitted)
  const hasPaint = painted.includes(1)
  if (data.indices.length === 0 || !(hasPaint || takesSnow)) return undefined
  const mesh =
    'coverUvs' in data
      ? { ...data, firstSkirt: data.indices.length }
      : fromHeightfield(data, region, hasPaint && painted.includes(0))
  return { ...mesh, cover, ...groupByPaint(mesh, mesh.firstSkirt, painted) }
}
