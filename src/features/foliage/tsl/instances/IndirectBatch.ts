import type { Vector3 } from 'three'
import type { DrawStats } from '../../../../engine/DrawStats'
import { onBeforePass } from '../../../../engine/view/onBeforePass'
import { ATTRIBUTES, Batch } from '../../Batch'
import { cornerCount } from '../../ShapeTable'
import type { InstanceCuller } from './InstanceCuller'

/** A flag that stays off, although three sets it when a kernel binds the buffer. */
const NEVER = { get: () => false, set() {} }

/** A batch whose instances the GPU writes. It only counts those that a collector adds, for the statistics. */
export class IndirectBatch extends Batch {
  /** Whether it may have instances in view, and any at all. Three is spared the draws that have none. */
  mayBeSeen = false
  mayCast = false
  private hasBuffers = false
  private cameraDraw = 0

  /** Makes it draw what the culler writes for one of the plan's draws. */
  connect(culler: InstanceCuller, index: number): void {
    const { mesh } = this
    const { geometry } = mesh
    // An indirect draw without indices would take its arguments in another order.
    if (!geometry.index) geometry.setIndex(Array.from({ length: cornerCount(geometry) }, (_, corner) => corner))
    this.cameraDraw = 2 * index
    culler.draws.attach(geometry, this.cameraDraw)
    const flags: { isInstancedMesh: boolean } = mesh
    onBeforePass(
      mesh,
      (camera) => {
        culler.draws.attach(geometry, this.cameraDraw)
        mesh.count = Number(this.mayBeSeen && this.view.owns(camera))
        flags.isInstancedMesh = true
      },
      () => {
        culler.draws.attach(geometry, this.cameraDraw + 1)
        mesh.count = Number(mesh.castShadow)
        // Sward's nodes place the instances. Three's shadow material would too, from a buffer that it never lets go of.
        flags.isInstancedMesh = false
      },
    )
    this.useBuffers(culler)
  }

  useBuffers({ matrices, attributes }: InstanceCuller): void {
    const { mesh } = this
    // Three would otherwise read the matrices as storage, which a vertex shader cannot do on every device.
    mesh.instanceMatrix = Object.defineProperty(matrices.attribute, 'isStorageInstancedBufferAttribute', NEVER)
    ATTRIBUTES.forEach((name, index) => mesh.geometry.setAttribute(name, attributes.createAttribute(4, 4 * index)))
  }

  /** Three draws a wireframe with twice the indices. */
  followWireframe({ draws }: InstanceCuller): void {
    const { geometry, materials } = this.draw
    const { wireframe } = materials.main as { wireframe?: boolean }
    draws.setIndexCount(this.cameraDraw, cornerCount(geometry) * (wireframe ? 2 : 1))
  }

  show(anchor: Vector3): void {
    const { mesh } = this
    mesh.visible = this.mayBeSeen || this.mayCast
    mesh.count = Number(this.mayBeSeen)
    mesh.position.copy(anchor)
    this.hasBuffers ||= mesh.visible
  }

  override add(): void {
    this.inView++
  }

  override endVisible(): void {}

  override finish(): void {}

  override addStats(stats: DrawStats): void {
    const { geometry } = this.draw
    if (!this.hasBuffers) return
    for (const attribute of [this.mesh.geometry.index, ...Object.values(geometry.attributes)])
      stats.totals.bytes += attribute!.array.byteLength
    if (this.view.isActive) stats.addDraw((this.inView * cornerCount(geometry)) / 3)
  }
}
