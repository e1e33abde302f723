import { areaOf, grow, type Region } from '../../core/region'
import { mix, saturate } from '../../core/scalar'
import type { WaterBody } from '../../core/water/WaterBody'
import type { Waters } from '../../core/water/Waters'
import type { Steps } from '../jobs/Job'
import { triangulateWater } from './triangulateWater'
import { DEPTH_TEXELS, DRY, PatchVertex, type WaterPatch } from './WaterPatch'

const LAST_TEXEL = DEPTH_TEXELS - 1
/** Metres from the edge of a bounded ground over which a sea deepens, at most, so that the edge cannot be seen. */
const WIDEST_DROP_OFF = 80

/** The ground under a patch. X and z count from the patch's corner. */
export interface Bed {
  /** Cells along a side of the mesh that the ground is drawn with. It divides 128. */
  cells: number
  /** The whole ground's bounds, if it has any. */
  bounds: Region | null
  depthAt(level: number, x: number, z: number): number
  /** Given where the ground is drawn coarser than it is: the highest that it may be drawn. */
  drawnAt?(x: number, z: number): number
}

function nearestBody(waters: Waters, count: number): WaterBody | undefined {
  let nearest: WaterBody | undefined
  for (let index = 0; index < count; index++)
    if (!nearest || waters.found[index].edge < nearest.edge) nearest = waters.found[index]
  return nearest
}

/** Returns the vertices of a grid over the region, and each one's distance from the shore of a lake or a river. */
function* sampleVertices(waters: Waters, region: Region, { cells, drawnAt }: Bed, cell: number) {
  const { seaLevel, rivers } = waters
  const vertices = new Float32Array((cells + 1) * (cells + 1) * PatchVertex.length)
  const edges = new Float32Array((cells + 1) * (cells + 1)).fill(Infinity)
  // A river's colour blends into a lake's within this reach.
  const reach = 1.5 * cell + 2
  const hasBodies = waters.touches(grow(region, reach))
  for (let row = 0, vertex = 0; row <= cells; row++) {
    for (let column = 0; column <= cells; column++, vertex++) {
      const at = vertex * PatchVertex.length
      const x = (vertices[at + PatchVertex.x] = ((region.maxX - region.minX) * column) / cells)
      const z = (vertices[at + PatchVertex.z] = ((region.maxZ - region.minZ) * row) / cells)
      const count = hasBodies ? waters.findNear(region.minX + x, region.minZ + z, reach) : 0
      const body = nearestBody(waters, count)
      const hasRiver = count > 0 && waters.found[count - 1] === rivers
      const lake = nearestBody(waters, count - Number(hasRiver))
      const level = Math.max(body?.level ?? -Infinity, seaLevel)
      const still =
        lake && lake.level > seaLevel ? lake.index : level < seaLevel + 0.1 ? waters.plan.sea?.index : undefined
      // Water that is narrower than the cells has no bed in the drawn ground, so it is laid over that.
      const drape = body && drawnAt && level > seaLevel ? saturate(cell / body.inradius - 0.6) : 0
      vertices[at + PatchVertex.y] = level + (drape && drape * Math.max(0, drawnAt!(x, z) + 0.03 * cell - level))
      vertices[at + PatchVertex.still] = still ?? rivers.index
      vertices[at + PatchVertex.river] = hasRiver ? rivers.index : vertices[at + PatchVertex.still]
      if (body) edges[vertex] = body.edge
      if (!hasRiver) continue
      vertices[at + PatchVertex.flowX] = rivers.flowX
      vertices[at + PatchVertex.flowZ] = rivers.flowZ
      vertices[at + PatchVertex.riverShare] = rivers.current * saturate(1 - rivers.edge / 3)
    }
    yield
  }
  return { vertices, edges }
}

/** Returns the depth of the lakes and rivers at a texel near their shore. It is negative on dry ground. */
function depthNearShore(waters: Waters, count: number, bed: Bed, x: number, z: number, texel: number): number {
  let depth = -Infinity
  for (let index = 0; index < count; index++) {
    const body = waters.found[index]
    const { level, edge, inradius } = body
    let own = Math.min(bed.depthAt(level, x, z), waters.overlapOf(body) - edge)
    // A channel that is narrower than the texels would break into dashes, so it is drawn wider and fainter.
    const half = Math.max(inradius, 0.8 * texel)
    const coarseness = bed.drawnAt ? saturate((2 * texel) / inradius - 1) : 0
    if (coarseness > 0) own = mix(own, ((half - inradius - edge) / half) * 0.5 * inradius, coarseness)
    depth = Math.max(depth, own)
  }
  return depth
}

/** Returns the factor by which a sea is drawn deeper near the edge of a bounded ground. */
function dropOff(bounds: Region | null, x: number, z: number): number {
  if (!bounds) return 1
  const { minX, minZ, maxX, maxZ } = bounds
  const width = Math.min(WIDEST_DROP_OFF, 0.12 * Math.min(maxX - minX, maxZ - minZ))
  const share = saturate(Math.min(x - minX, maxX - x, z - minZ, maxZ - z) / width)
  return 1 / Math.max(share * (2 - share), 1e-6)
}

export function* buildWaterPatch(waters: Waters, region: Region, bed: Bed): Steps<WaterPatch | undefined> {
  const { cells } = bed
  const [width, length] = [region.maxX - region.minX, region.maxZ - region.minZ]
  const cell = Math.max(width, length) / cells
  const perCell = LAST_TEXEL / cells
  const texel = cell / perCell
  const { vertices, edges } = yield* sampleVertices(waters, region, bed, cell)
  const waterScale = 1 + texel / 4
  const waterDepths = new Uint8Array(DEPTH_TEXELS * DEPTH_TEXELS)
  const levelOf = (vertex: number) => vertices[vertex * PatchVertex.length + PatchVertex.y]
  let wetTexels = 0
  let levelSum = 0
  for (let row = 0; row <= LAST_TEXEL; row++) {
    for (let column = 0; column <= LAST_TEXEL; column++) {
      const x = (width * column) / LAST_TEXEL
      const z = (length * row) / LAST_TEXEL
      const corner = Math.round(row / perCell) * (cells + 1) + Math.round(column / perCell)
      let depth = -Infinity
      // Most texels are far from a shore, where the nearest vertex tells all that is needed.
      if (edges[corner] < -2 * cell && vertices[corner * PatchVertex.length + PatchVertex.riverShare] === 0)
        depth = bed.depthAt(levelOf(corner), x, z)
      else if (edges[corner] < Infinity) {
        const count = waters.findNear(region.minX + x, region.minZ + z, 2 * texel)
        depth = depthNearShore(waters, count, bed, x, z, texel)
      }
      if (waters.plan.sea) {
        const sea = bed.depthAt(waters.seaLevel, x, z)
        depth = Math.max(depth, sea > 0 ? sea * dropOff(bed.bounds, region.minX + x, region.minZ + z) : sea)
      }
      if (depth === -Infinity) continue
      const byte = Math.round(DRY * (1 + Math.sign(depth) / (1 + waterScale / Math.abs(depth))))
      waterDepths[row * DEPTH_TEXELS + column] = byte
      if (byte <= DRY) continue
      wetTexels++
      levelSum += levelOf(corner)
    }
    if (row % 8 === 7) yield
  }
  if (wetTexels === 0) return undefined
  return {
    ...triangulateWater(vertices, cells, waterDepths),
    waterDepths,
    waterScale,
    waterLevel: levelSum / wetTexels,
    waterArea: (areaOf(region) * wetTexels) / waterDepths.length,
  }
}
