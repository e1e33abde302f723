import {
  BufferAttribute,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Sphere,
  type Material,
  type Vector3,
} from 'three'
import { Bounds } from '../../streaming/Bounds'
import type { Run } from './BlockList'
import type { LodGeometry } from './LodGeometry'
import { orderTriangles } from './orderTriangles'

/**
 * An instance draws this many blades, because an instance of a single blade would leave most of a GPU wavefront idle.
 */
const BLADES_PER_CHUNK = 64
const FLOATS_PER_RUN = 8
/** A chunk holds the end of one run and the start of the next, so that few of its blades go unused. */
const FLOATS_PER_CHUNK = 2 * FLOATS_PER_RUN
export const CHUNK_ATTRIBUTES = ['firstPlace', 'firstRun', 'secondPlace', 'secondRun']

const box = new Bounds()

/** Draws runs of blades from the pool, all at one level of detail. */
export class ChunkMesh extends Mesh<InstancedBufferGeometry, Material> {
  chunks = 0
  /** The blades that the last chunk still has room for, as its second run. */
  private room = 0
  private buffer!: InstancedInterleavedBuffer
  private readonly range = { start: 0, count: 0 }

  constructor(
    readonly lodGeometry: LodGeometry,
    material: Material,
    /** The blades in one instance. It is 1 for blended grass, whose blades are sorted one by one. */
    readonly perChunk = BLADES_PER_CHUNK,
  ) {
    super(undefined, material)
    this.frustumCulled = false
    this.visible = false
    this.allocate(64)
  }

  get triangles(): number {
    return (this.chunks * this.perChunk * this.lodGeometry.indices.length) / 3
  }

  get bytes(): number {
    return (
      this.buffer.array.byteLength +
      this.geometry.attributes.position.array.byteLength +
      this.geometry.index!.array.byteLength
    )
  }

  /** Rays must ignore this mesh, because its `position` attribute holds indices and not positions. */
  override raycast(): void {}

  /** Adds `count` of a run's blades, starting at `from`. See `bladeRecord.glsl` for the meaning of the numbers. */
  addRun({ allocation, block, layer }: Run, from: number, count: number, anchor: Vector3): void {
    const first = allocation.first + allocation.data.starts[block] + from
    const { perChunk } = this
    allocation.getBlockBounds(block, box)
    for (let done = 0; done < count;) {
      const start = this.room > 0 ? perChunk - this.room : 0
      const end = Math.min(start + count - done, perChunk)
      if (start === 0 && this.chunks === this.buffer.count) this.allocate(2 * this.chunks)
      const { array } = this.buffer
      const at = start === 0 ? this.chunks++ * FLOATS_PER_CHUNK : this.chunks * FLOATS_PER_CHUNK - FLOATS_PER_RUN
      array[at] = box.minX - anchor.x
      array[at + 1] = box.low
      array[at + 2] = box.minZ - anchor.z
      array[at + 3] = box.maxX - box.minX
      array[at + 4] = first + done - start
      array[at + 5] = end + 256 * layer
      array[at + 6] = box.high - box.low
      array[at + 7] = allocation.data.limit
      if (start === 0) array[at + FLOATS_PER_RUN + 5] = 0
      this.room = start === 0 ? perChunk - end : 0
      done += end - start
    }
  }

  begin(): void {
    this.chunks = this.room = 0
  }

  finish(): void {
    this.visible = this.chunks > 0
    this.geometry.instanceCount = this.chunks
    if (!this.visible) return
    this.range.count = this.chunks * FLOATS_PER_CHUNK
    this.buffer.updateRanges[0] = this.range
    this.buffer.needsUpdate = true
  }

  /** Replaces the whole geometry, because three fixes an instanced geometry's capacity at its first draw. */
  private allocate(capacity: number): void {
    const { vertices, indices } = this.lodGeometry
    const corners = vertices.length / 2
    const positions = new Float32Array(this.perChunk * corners * 3)
    for (let at = 0; at < positions.length / 3; at++) {
      positions.set([Math.floor(at / corners), vertices[(at % corners) * 2], vertices[(at % corners) * 2 + 1]], at * 3)
    }
    const index = Array.from(
      { length: this.perChunk * indices.length },
      (_, at) => Math.floor(at / indices.length) * corners + indices[at % indices.length],
    )
    const array = new Float32Array(capacity * FLOATS_PER_CHUNK)
    if (this.chunks > 0) array.set(this.buffer.array)
    this.buffer = new InstancedInterleavedBuffer(array, FLOATS_PER_CHUNK).setUsage(DynamicDrawUsage)

    this.geometry.dispose()
    this.geometry = new InstancedBufferGeometry()
    this.geometry.setIndex(orderTriangles(index))
    this.geometry.setAttribute('position', new BufferAttribute(positions, 3))
    for (const [at, name] of CHUNK_ATTRIBUTES.entries())
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * at))
    this.geometry.boundingSphere = new Sphere(undefined, 0)
  }
}
