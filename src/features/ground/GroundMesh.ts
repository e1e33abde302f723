import {
  BackSide,
  BufferAttribute,
  BufferGeometry,
  Mesh,
  Sphere,
  VSMShadowMap,
  type Camera,
  type Intersection,
  type Material,
  type Raycaster,
} from 'three'
import type { Region } from '../../core/region'
import { shadowSideOf } from '../../engine/view/shadowSide'
import type { Bounds, Box } from '../../streaming/Bounds'
import type { GroundTile } from '../../streaming/jobs/buildGround'
import { TILE_CELLS, type Morph } from '../../streaming/jobs/groundGrid'
import type { GroundTiles } from './GroundTiles'
import { morphPositions } from './morphPositions'
import { slopeRanges } from './ShadowCulling'

/**
 * A tile is tested against the horizon in square parts. They have this many cells a side, or twice as many in a finer
 * mesh.
 */
const PART_CELLS = 4
const PART_FLOATS = 6

/** Returns the bounds of each part, as its minimum x, y and z and then its maximum. */
function boundParts({ columns, rows, positions }: GroundTile): Float32Array {
  const cells = Math.max(columns, rows) > TILE_CELLS + 1 ? 2 * PART_CELLS : PART_CELLS
  const across = Math.ceil((columns - 1) / cells)
  const bounds = new Float32Array(across * Math.ceil((rows - 1) / cells) * PART_FLOATS)
  for (let part = 0, at = 0; at < bounds.length; part++, at += PART_FLOATS) {
    const left = (part % across) * cells
    const top = Math.floor(part / across) * cells
    bounds.fill(Infinity, at, at + 3).fill(-Infinity, at + 3, at + 6)
    for (let row = top; row <= top + cells && row < rows; row++) {
      for (let column = left; column <= left + cells && column < columns; column++) {
        for (let axis = 0; axis < 3; axis++) {
          const value = positions[(row * columns + column) * 3 + axis]
          bounds[at + axis] = Math.min(bounds[at + axis], value)
          bounds[at + 3 + axis] = Math.max(bounds[at + 3 + axis], value)
        }
      }
    }
  }
  return bounds
}

/** One tile of the ground, as ordinary geometry that any material can draw and any ray can hit. */
export class GroundMesh extends Mesh<BufferGeometry, Material> {
  /** The tile's bounds, with its skirts. */
  readonly box: Box
  /** Whether the camera that was last culled for sees the tile. */
  isSeen = true
  /** The frame in which any camera last drew it, or 0 if it is not on the GPU. */
  drawnAt = 0
  private readonly partBounds: Float32Array
  private morph: Morph | undefined
  private slopes: number[] | undefined

  /** `uvSpan` is the region across which the UVs run from 0 to 1. */
  constructor(
    readonly data: GroundTile,
    region: Region,
    material: Material,
    uvSpan: Region | undefined,
  ) {
    super(new BufferGeometry(), material)
    const { geometry } = this
    const { positions } = data
    geometry.setIndex(new BufferAttribute(data.indices, 1))
    geometry.setAttribute('position', new BufferAttribute(positions, 3))
    geometry.setAttribute('normal', new BufferAttribute(data.normals, 3))
    if (uvSpan) {
      const uvs = new Float32Array((positions.length / 3) * 2)
      for (let vertex = 0; vertex < uvs.length / 2; vertex++) {
        uvs[vertex * 2] = (region.minX + positions[vertex * 3] - uvSpan.minX) / (uvSpan.maxX - uvSpan.minX)
        uvs[vertex * 2 + 1] = (uvSpan.maxZ - region.minZ - positions[vertex * 3 + 2]) / (uvSpan.maxZ - uvSpan.minZ)
      }
      geometry.setAttribute('uv', new BufferAttribute(uvs, 2))
    }
    geometry.computeBoundingBox()
    geometry.boundingSphere = geometry.boundingBox!.getBoundingSphere(new Sphere())
    this.box = { region, low: geometry.boundingBox!.min.y, high: geometry.boundingBox!.max.y }
    this.partBounds = boundParts(data)
    this.name = 'Sward ground'
    this.position.set(region.minX, 0, region.minZ)
    this.updateMatrix()
    this.matrixAutoUpdate = false
  }

  /** Moves the vertices toward the shape of the tile's parent, which lies within the same bounds. */
  setMorph(morph: Morph | undefined): void {
    if (morph === this.morph) return
    this.morph = morph
    morphPositions(this.geometry, this.data, morph)
  }

  /** The number of indices of the surface itself. Those of the skirts come after them. */
  get surfaceIndices(): number {
    return 6 * (this.data.columns - 1) * (this.data.rows - 1)
  }

  /** Skirts only fill the cracks between tiles, and are no part of the ground. */
  override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
    this.geometry.drawRange.count = this.surfaceIndices
    super.raycast(raycaster, intersections)
    this.geometry.drawRange.count = this.data.indices.length
  }

  override onBeforeRender(_renderer: unknown, _scene: unknown, camera: Camera): void {
    if ((this.parent as GroundTiles | null)?.camerasBelow.has(camera))
      this.geometry.drawRange.count = this.surfaceIndices
  }

  override onAfterRender(): void {
    this.geometry.drawRange.count = this.data.indices.length
    const tiles = this.parent as GroundTiles
    tiles.hasUploaded ||= this.drawnAt === 0
    this.drawnAt = tiles.frame
  }

  override onBeforeShadow(
    { shadowMap }: { shadowMap: { type: number } },
    _object: unknown,
    _camera: Camera,
    shadowCamera: Camera,
  ): void {
    const { shadows, matrixWorld } = this.parent as GroundTiles
    const slopes =
      shadowSideOf(this.material, shadowMap.type === VSMShadowMap) === BackSide
        ? (this.slopes ??= slopeRanges(this.data))
        : undefined
    // Three skips a draw whose count is negative.
    if (!shadows.casts(shadowCamera, matrixWorld, this.box, slopes)) this.geometry.drawRange.count = -1
  }

  override onAfterShadow(): void {
    this.onAfterRender()
  }

  get parts(): number {
    return this.partBounds.length / PART_FLOATS
  }

  getPartBounds(part: number, target: Bounds): Bounds {
    const { partBounds, position } = this
    const at = part * PART_FLOATS
    target.minX = position.x + partBounds[at]
    target.low = partBounds[at + 1]
    target.minZ = position.z + partBounds[at + 2]
    target.maxX = position.x + partBounds[at + 3]
    target.high = partBounds[at + 4]
    target.maxZ = position.z + partBounds[at + 5]
    return target
  }

  get bytes(): number {
    return Object.values(this.geometry.attributes).reduce(
      (sum, { array }) => sum + array.byteLength,
      this.data.indices.byteLength,
    )
  }
}
