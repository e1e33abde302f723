import { BufferAttribute, InstancedBufferGeometry, Mesh, Sphere, type Material } from 'three'
import { disposeMesh } from '../../../engine/scene/disposeMesh'
import type { ImpostorMaterial } from './ImpostorBackend'
import type { DrawnRuns, RunList } from './RunList'

const QUAD = [0, 1, 2, 2, 1, 3]

/** Draws runs of impostors. An instance has many quads, because one would leave most of a GPU wavefront idle. */
export class ImpostorMesh extends Mesh<InstancedBufferGeometry, Material> {
  constructor(
    readonly list: RunList,
    material: Material,
  ) {
    super(new InstancedBufferGeometry(), material)
    const { treesPerInstance } = list
    // A position holds the tree's index in its instance, and the corner of its quad.
    const positions = new Float32Array(treesPerInstance * 12)
    for (let vertex = 0; vertex < 4 * treesPerInstance; vertex++) positions.set([vertex >> 2, vertex & 3], 3 * vertex)
    const index = Uint16Array.from({ length: 6 * treesPerInstance }, (_, at) => 4 * Math.floor(at / 6) + QUAD[at % 6])
    this.geometry.setIndex(new BufferAttribute(index, 1)).setAttribute('position', new BufferAttribute(positions, 3))
    this.geometry.boundingSphere = new Sphere(undefined, 0)
    this.geometry.instanceCount = 0
    this.frustumCulled = false
    this.visible = false
  }

  /** Makes the next draw show a list, or nothing. */
  show(list: DrawnRuns | undefined, material: ImpostorMaterial): void {
    this.geometry.instanceCount = list?.instances ?? 0
    material.setRuns(list?.instances ? list : undefined)
  }

  override raycast(): void {}

  override dispose(): void {
    disposeMesh(this)
    this.list.texture.dispose()
  }
}
