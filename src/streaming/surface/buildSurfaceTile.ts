import type { PartSet } from '../../core/ground/SurfaceData'
import type { SurfaceGround } from '../../core/ground/SurfaceGround'
import type { SurfaceMesh } from '../../core/ground/SurfaceMesh'
import { crossOf } from '../../core/ground/triangles'
import { grow, type Region } from '../../core/region'
import { clamp } from '../../core/scalar'
import type { World } from '../../core/World'
import { coverSources, FINE_TEXELS, type CoverChannel } from '../jobs/coverSources'
import type { Steps, SurfaceJob, TileData } from '../jobs/Job'
import { Chart, type Face, type TexelGrid } from './Chart'
import { clipTriangle, cornersOf, type Corner } from './clipTriangle'
import { packCharts, type Placement } from './packCharts'

/** The triangles of a surface that layers and grasses colour in one tile, with an atlas of their cover maps. */
export interface SurfaceTile extends TileData {
  /** X and z are measured from the tile's corner. */
  positions: Float32Array
  normals: Float32Array
  /** Each vertex's place in the cover map, from the centre of its first texel to that of its last. */
  coverUvs: Float32Array
  indices: Uint32Array
  channels: CoverChannel[]
  coverSize: number
  cover: Uint8Array
  /** Whether the covers vary anywhere, so that smaller tiles would show them more sharply. */
  isDetailed: boolean
  /** Whether some triangle lies on a transparent material. */
  isTransparent: boolean
}

/** Tiles overlap by this share of their size, so that rounding opens no crack between them. */
const OVERLAP = 1e-4
/** A face is mapped from above or below while its normal's y is beyond this, and otherwise from a side. */
const LEAST_LEVEL = 0.35
/** Faces that lie over each other get up to this many charts. Any further ones share the last. */
const MOST_SHEETS = 6
const FACES_PER_STEP = 1000

function* clipFaces(mesh: SurfaceMesh, region: Region): Steps<Face[]> {
  const triangles: number[] = []
  mesh.forEachTriangle(region, (triangle) => triangles.push(triangle))
  const faces: Face[] = []
  for (const [index, triangle] of triangles.entries()) {
    const corners = cornersOf(mesh, triangle)
    const polygon = clipTriangle(corners, region)
    if (polygon.length > 2) faces.push({ corners, polygon })
    if (index % FACES_PER_STEP === 0) yield
  }
  return faces
}

/** Sorts faces into charts: by the sets of parts that they are in, by the way they face, and then by depth. */
function* chartFaces(world: World, faces: Face[], grid: TexelGrid): Steps<Chart[]> {
  const mesh = world.ground.mesh!
  const ids = new Set([...world.plan.layers, ...world.plan.plants].flatMap(({ on }) => on ?? []))
  const sets = [...ids].map((id) => world.assets.get(id) as PartSet)
  const groups = new Map<string, Chart[]>()
  const keysByPart: string[] = []
  for (const [index, face] of faces.entries()) {
    const { triangle } = face.corners[0]
    const normal = [0, 1, 2].map((axis) => mesh.faceNormal(triangle, axis))
    // A triangle with no area has no normal.
    if (Number.isNaN(normal[1])) continue
    const axis = Math.abs(normal[1]) > LEAST_LEVEL ? 1 : Math.abs(normal[0]) > Math.abs(normal[2]) ? 0 : 2
    if (normal[axis] * crossOf(mesh, triangle, axis) < 0) face.polygon = [...face.polygon].reverse()
    const part = mesh.partOf(triangle)
    const key = (keysByPart[part] ??= sets.map((set) => set[part]).join('')) + (2 * axis + Number(normal[axis] > 0))
    const sheets = groups.get(key) ?? []
    groups.set(key, sheets)
    const sheet = sheets.findIndex((chart, at) => at === MOST_SHEETS - 1 || chart.hasRoomFor(face))
    if (sheet < 0) sheets.push(new Chart(grid, axis))
    sheets.at(sheet)!.add(face)
    if (index % FACES_PER_STEP === 0) yield
  }
  return [...groups.values()].flat()
}

function* buildMesh(
  mesh: SurfaceMesh,
  region: Region,
  charts: Chart[],
  placements: Placement[],
  size: number,
  holdsSnow: (face: Face) => boolean,
) {
  const [positions, normals, coverUvs, indices]: number[][] = [[], [], [], []]
  let isTransparent = false
  for (const [index, chart] of charts.entries()) {
    const { rect, column, row } = placements[index]
    const known = new Map<number, number>()
    const vertexAt = (corner: Corner) => {
      if (corner.vertex >= 0 && known.has(corner.vertex)) return known.get(corner.vertex)!
      const [x, y, z] = corner.position
      known.set(corner.vertex, positions.length / 3)
      for (let axis = 0; axis < 3; axis++) normals.push(mesh.read(mesh.normals, corner, 3, axis))
      coverUvs.push(
        (clamp(chart.columnOf(corner), rect[0], rect[2]) - rect[0] + column) / (size - 1 || 1),
        (clamp(chart.rowOf(corner), rect[1], rect[3]) - rect[1] + row) / (size - 1 || 1),
      )
      return positions.push(x - region.minX, y, z - region.minZ) / 3 - 1
    }
    for (const [at, face] of chart.faces.entries()) {
      if (at % FACES_PER_STEP === 0) yield
      if (!holdsSnow(face) && !chart.covers(face)) continue
      const fan = face.polygon.map(vertexAt)
      for (let corner = 2; corner < fan.length; corner++) indices.push(fan[0], fan[corner - 1], fan[corner])
      isTransparent ||= mesh.data.parts[mesh.partOf(face.corners[0].triangle)].isTransparent
    }
  }
  return {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    coverUvs: new Float32Array(coverUvs),
    indices: new Uint32Array(indices),
    isTransparent,
  }
}

export function* buildSurfaceTile(world: World, { region, takesSnow }: SurfaceJob): Steps<SurfaceTile> {
  const ground = world.ground as SurfaceGround
  const size = region.maxX - region.minX
  const faces = yield* clipFaces(ground.mesh, grow(region, size * OVERLAP))
  let [low, high] = [Infinity, -Infinity]
  for (const { polygon } of faces) {
    for (const { position } of polygon) {
      low = Math.min(low, position[1])
      high = Math.max(high, position[1])
    }
  }
  const step = [size, Math.max(size, high - low), size].map((metres) => metres / (FINE_TEXELS - 1))
  const all = yield* chartFaces(world, faces, { origin: [region.minX, low, region.minZ], step })
  const sources = coverSources(world, region)
  for (const chart of all) yield* chart.paint(ground, sources)
  const holdsSnow = ({ corners }: Face) =>
    takesSnow === true && ground.mesh.faceNormal(corners[0].triangle, 1) > LEAST_LEVEL
  const charts = all.filter((chart) => chart.reached.size > 0 || chart.faces.some(holdsSnow))
  // A layer with a rule or an `on` reaches many tiles that it does not lie on.
  const kept = sources.flatMap(({ kind }, at) =>
    kind !== 'layer' || charts.some((chart) => chart.reached.has(at)) ? at : [],
  )
  const { placements, cover, coverSize } = packCharts(charts, sources.length, kept)
  const mesh = yield* buildMesh(ground.mesh, region, charts, placements, coverSize, holdsSnow)
  const channels = kept.map((at) => sources[at]).map(({ kind, name, sharpness }) => ({ kind, name, sharpness }))
  const isDetailed =
    charts.some(({ isEven }) => !isEven) || (faces.length > 0 && sources.some(({ detailed }) => detailed))
  return { ...mesh, channels, cover, coverSize, isDetailed, low, high, count: 0 }
}
