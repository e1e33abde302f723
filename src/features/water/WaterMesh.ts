import {
  BufferAttribute,
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  Sphere,
  Box3,
  Vector3,
  type Material,
} from 'three'
import { grow, squareAround, type Region } from '../../core/region'
import { mix } from '../../core/scalar'
import { PatchVertex, type WaterPatch } from '../../streaming/water/WaterPatch'
import { LOOK_LENGTH, type WaterLook } from './waterLooks'

/** `water.vert.glsl` describes these. */
const ATTRIBUTES = { position: 3, waterPlace: 4, waterMotion: 4, waterColor: 4, waterStyle: 3 }
const STRIDE = 11 + LOOK_LENGTH
/** The open sea is made of square rings. Each is this many times as wide as the last, which keeps them precise. */
const RING_GROWTH = 4
const FIRST_RING = 64
const RING_COUNT = 7
/** A skirt hangs down by this share of its patch's width. */
const SKIRT_SHARE = 0.01

export interface PlacedPatch {
  patch: WaterPatch
  region: Region
}

/** The sea beyond the patches. */
export interface OpenSea {
  level: number
  look: WaterLook
  /** The ground's bounds, if it has any. */
  around: Region | null
}

/** All the water of a terrain, in one draw. Positions are measured from the anchor, where the mesh stands. */
export class WaterMesh extends Mesh<BufferGeometry, Material> {
  private vertices: number[] = []
  private indices: number[] = []

  constructor(material: Material) {
    super(new BufferGeometry(), material)
    this.name = 'Sward water'
    this.receiveShadow = true
    // Smoke, glass and blended plants lie over the water, however far off their origins are.
    this.renderOrder = -1
    this.upload()
  }

  get triangles(): number {
    return this.geometry.index!.count / 3
  }

  get bytes(): number {
    return 4 * (this.geometry.index!.count + this.geometry.attributes.position.count * STRIDE)
  }

  /** The mesh is larger than the water, so a ray would hit it on dry land. `waterAt` tells where the water is. */
  override raycast(): void {}

  /** `layers` has the layer of each patch's depths. */
  build(placed: readonly PlacedPatch[], layers: number[], looks: WaterLook[], sea: OpenSea | undefined): void {
    const starts = placed.map((each, index) => this.addPatch(each, layers[index], looks))
    if (sea?.around) this.addRings(sea, sea.around, 0)
    // What follows only shows where the surface has left a gap, since the depth test hides it everywhere else.
    placed.forEach(({ patch }, index) =>
      patch.waterSkirts.forEach((vertex) => this.indices.push(starts[index] + vertex)),
    )
    if (sea) this.addRings(sea, squareAround(this.position.x, this.position.z, 0), 1)
    this.upload()
  }

  private addPatch({ patch, region }: PlacedPatch, layer: number, looks: WaterLook[]): number {
    const { vertices, position } = this
    const { waterVertices: own, waterScale } = patch
    const start = vertices.length / STRIDE
    const [width, length] = [region.maxX - region.minX, region.maxZ - region.minZ]
    for (let at = 0; at < own.length; at += PatchVertex.length) {
      const x = own[at + PatchVertex.x]
      const z = own[at + PatchVertex.z]
      vertices.push(region.minX - position.x + x, own[at + PatchVertex.y], region.minZ - position.z + z)
      vertices.push(x / width, z / length, layer, waterScale)
      vertices.push(own[at + PatchVertex.flowX], own[at + PatchVertex.flowZ])
      vertices.push(own[at + PatchVertex.skirt] * SKIRT_SHARE * width, 0)
      // A tile is drawn until its successor arrives, and may name a water that is gone.
      const still = looks[own[at + PatchVertex.still]] ?? looks[0]
      const river = looks[own[at + PatchVertex.river]] ?? looks[0]
      for (let part = 0; part < LOOK_LENGTH; part++)
        vertices.push(mix(still[part], river[part], own[at + PatchVertex.riverShare]))
    }
    for (const vertex of patch.waterIndices) this.indices.push(start + vertex)
    return start
  }

  private addRings({ level, look }: OpenSea, inner: Region, isBackdrop: number): void {
    const { vertices, indices, position } = this
    for (let ring = 0; ring <= RING_COUNT; ring++) {
      const { minX, minZ, maxX, maxZ } = grow(inner, ring && FIRST_RING * RING_GROWTH ** (ring - 1))
      const start = vertices.length / STRIDE
      for (let corner = 0; corner < 4; corner++) {
        const [x, z] = [corner === 1 || corner === 2 ? maxX : minX, corner < 2 ? minZ : maxZ]
        vertices.push(x - position.x, level, z - position.z, 0, 0, -1, 1, 0, 0, 0, isBackdrop, ...look)
        const [here, next] = [start + corner, start + ((corner + 1) % 4)]
        if (ring > 0) indices.push(here - 4, next, here, here - 4, next - 4, next)
      }
    }
  }

  private upload(): void {
    const buffer = new InterleavedBuffer(Float32Array.from(this.vertices), STRIDE)
    const { geometry } = this
    // This frees the old buffers. Three makes new ones at the next draw.
    geometry.dispose()
    let offset = 0
    for (const [name, size] of Object.entries(ATTRIBUTES)) {
      geometry.setAttribute(name, new InterleavedBufferAttribute(buffer, size, offset))
      offset += size
    }
    geometry.setIndex(new BufferAttribute(Uint32Array.from(this.indices), 1))
    const box = new Box3()
    const point = new Vector3()
    for (let at = 0; at < buffer.array.length; at += STRIDE) box.expandByPoint(point.fromArray(buffer.array, at))
    geometry.boundingSphere = box.getBoundingSphere(new Sphere())
    this.vertices = []
    this.indices = []
  }
}
