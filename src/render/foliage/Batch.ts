import { BufferGeometry, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, Sphere, type Object3D } from 'three'
import { Row } from '../../streaming/jobs/buildInstances'
import type { DrawStats } from '../Renderer'
import type { PlantMaterials } from './plantMaterials'

export interface BatchPart {
  geometry: BufferGeometry
  materials: PlantMaterials
}

/** The instances of one variant at one level of detail: those in view first, then those that only cast shadows. */
export class Batch {
  count = 0
  inView = 0
  private meshes: InstancedMesh[] = []
  /** The matrices, and `plantWind` and `plantStance` of `plant.vert.glsl`. */
  private attributes: InstancedBufferAttribute[] = []
  private readonly ranges = [16, 4, 4].map(() => ({ start: 0, count: 0 }))

  constructor(
    private readonly parts: BatchPart[],
    private readonly parent: Object3D,
  ) {}

  /** Adds the plant whose row starts at `at`, at a position from the anchor. */
  add(rows: Float32Array, at: number, x: number, y: number, z: number, scale: number, size: number): void {
    if (this.count === (this.attributes[0]?.count ?? 0)) this.allocate(Math.max(32, 2 * this.count))
    const matrix = this.attributes[0].array
    const wind = this.attributes[1].array
    const stance = this.attributes[2].array
    const index = this.count++
    for (let axis = 0; axis < 3; axis++) {
      for (let part = 0; part < 3; part++)
        matrix[index * 16 + axis * 4 + part] = rows[at + Row.axes + axis * 3 + part] * scale
      wind[index * 4 + axis] = rows[at + Row.wind + axis]
    }
    matrix[index * 16 + 12] = x
    matrix[index * 16 + 13] = y
    matrix[index * 16 + 14] = z
    matrix[index * 16 + 15] = 1
    wind[index * 4 + 3] = rows[at + Row.tone]
    const follows = !Number.isNaN(rows[at + Row.slope])
    stance[index * 4] = follows ? rows[at + Row.slope] : 0
    stance[index * 4 + 1] = follows ? rows[at + Row.slope + 1] : 0
    stance[index * 4 + 2] = Number(follows)
    stance[index * 4 + 3] = size * scale
  }

  finish(castShadow: boolean, receiveShadow: boolean): void {
    for (const mesh of this.meshes) {
      mesh.visible = this.count > 0
      mesh.count = this.inView
      mesh.castShadow = castShadow
      mesh.receiveShadow = receiveShadow
    }
    for (let index = 0; index < this.attributes.length && this.count > 0; index++) {
      const attribute = this.attributes[index]
      this.ranges[index].count = this.count * attribute.itemSize
      attribute.updateRanges[0] = this.ranges[index]
      attribute.needsUpdate = true
    }
  }

  addStats(stats: DrawStats): void {
    stats.plants += this.inView
    for (const { array } of this.attributes) stats.bytes += array.byteLength
    for (const { geometry } of this.meshes) {
      for (const attribute of [geometry.index, ...Object.values(geometry.attributes)]) {
        if (attribute && !(attribute instanceof InstancedBufferAttribute)) stats.bytes += attribute.array.byteLength
      }
      stats.triangles += (this.inView * (geometry.index ?? geometry.attributes.position).count) / 3
      stats.drawCalls += Number(this.inView > 0)
    }
  }

  dispose(): void {
    for (const mesh of this.meshes) {
      mesh.removeFromParent()
      mesh.geometry.dispose()
      mesh.dispose()
    }
  }

  private allocate(capacity: number): void {
    this.dispose()
    this.attributes = [16, 4, 4].map((itemSize, index) => {
      const array = new Float32Array(capacity * itemSize)
      array.set(this.attributes[index]?.array ?? [])
      return new InstancedBufferAttribute(array, itemSize).setUsage(DynamicDrawUsage)
    })
    this.meshes = this.parts.map((part) => this.createMesh(part))
    this.parent.add(...this.meshes)
  }

  private createMesh({ geometry: source, materials }: BatchPart): InstancedMesh {
    const geometry = new BufferGeometry().setIndex(source.index)
    geometry.attributes = { ...source.attributes, plantWind: this.attributes[1], plantStance: this.attributes[2] }
    const mesh = new InstancedMesh(geometry, materials.main, 0)
    mesh.instanceMatrix = this.attributes[0]
    mesh.customDepthMaterial = materials.depth
    mesh.customDistanceMaterial = materials.distance
    mesh.frustumCulled = false
    mesh.boundingSphere = new Sphere(undefined, 0)
    mesh.raycast = () => {}
    mesh.onBeforeShadow = () => (mesh.count = this.count)
    mesh.onAfterShadow = () => (mesh.count = this.inView)
    return mesh
  }
}
