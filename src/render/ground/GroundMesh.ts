import { BufferAttribute, BufferGeometry, Mesh, Sphere, type Material } from 'three'
import type { Region } from '../../core/region'
import type { GroundTile } from '../../streaming/jobs/buildGround'
import type { Box } from '../../streaming/Gauge'

/** One tile of the ground, as ordinary geometry that any material can draw and any ray can hit. */
export class GroundMesh extends Mesh<BufferGeometry, Material> {
  /** Skirts included. */
  readonly box: Box

  /** `uvSpan` is what the UVs run 0..1 across. */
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
    this.name = 'Sward ground'
    this.position.set(region.minX, 0, region.minZ)
    this.updateMatrix()
    this.matrixAutoUpdate = false
  }

  get bytes(): number {
    return Object.values(this.geometry.attributes).reduce(
      (sum, { array }) => sum + array.byteLength,
      this.data.indices.byteLength,
    )
  }
}
