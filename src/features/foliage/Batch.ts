import {
  BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedInterleavedBuffer,
  InstancedMesh,
  InterleavedBufferAttribute,
  Sphere,
  type Vector3,
} from 'three'
import type { DrawStats } from '../../engine/DrawStats'
import type { MaterialOptions } from '../../engine/plants/MaterialOptions'
import type { CameraView } from '../../engine/view/CameraView'
import { DepthOrder } from '../../engine/view/DepthOrder'
import { onBeforePass } from '../../engine/view/onBeforePass'
import { AFTER_OPAQUE } from '../../engine/view/renderOrder'
import type { LodMetrics } from '../../streaming/LodMetrics'
import type { Draw } from './DrawPlan'
import { cornerCount } from './ShapeTable'

/** An instance is its matrix and then these attributes, which the shaders describe. */
export const ATTRIBUTES = ['plantWind', 'plantStance', 'plantTint', 'plantShape']
export const Instance = { matrix: 0, wind: 16, stance: 20, tint: 24, shape: 28, fade: 31, length: 32 } as const
const HALF = 16

/** One camera's instances of one draw: those in view first, then those that only cast shadows. */
export class Batch {
  count = 0
  inView = 0
  private isLast = false
  private wasDrawn = false
  /** The mesh is replaced whenever the batch outgrows it. */
  mesh!: InstancedMesh
  readonly materialOptions: MaterialOptions
  private attributeBuffer!: InstancedInterleavedBuffer
  private readonly ranges = [
    { start: 0, count: 0 },
    { start: 0, count: 0 },
  ]
  /** Instances in view are held here until they are sorted: blended ones from far to near, and trees the other way. */
  private readonly order = new DepthOrder()
  private unsorted = new Float32Array(0)

  constructor(
    protected readonly draw: Draw,
    protected readonly view: CameraView,
  ) {
    this.materialOptions = draw.materialOptions
    this.allocate(32)
    this.mesh.visible = false
  }

  /** Unless it must be last, the batch is drawn before the ground, so that the depth test skips what it hides. */
  setOrder(isLast: boolean): void {
    this.isLast = isLast
    if (!this.materialOptions.alphaBlend) this.mesh.renderOrder = isLast ? AFTER_OPAQUE : -0.001
  }

  clear(): void {
    this.count = this.order.count = 0
  }

  add(instance: Float32Array, metrics: LodMetrics, isInView: boolean): void {
    if (!isInView || !(this.materialOptions.alphaBlend || this.draw.far)) return this.append(instance, 0)
    const at = this.order.add(metrics) * Instance.length
    if (at === this.unsorted.length) {
      const { unsorted } = this
      this.unsorted = new Float32Array(2 * at + Instance.length)
      this.unsorted.set(unsorted)
    }
    this.unsorted.set(instance, at)
  }

  /** Call it after adding the instances in view, and before adding those that only cast shadows. */
  endVisible(): void {
    const { order } = this
    if (order.count > 0) order.sort()
    for (let place = 0; place < order.count; place++)
      this.append(this.unsorted, order.at(this.draw.far ? place : order.count - 1 - place) * Instance.length)
    this.inView = this.draw.isCaster ? 0 : this.count
  }

  finish(anchor: Vector3): void {
    const { mesh, attributeBuffer, ranges } = this
    mesh.visible = this.count > 0
    mesh.count = this.inView
    if (!mesh.visible) return
    mesh.position.copy(anchor)
    this.wasDrawn = true
    ranges[0].count = ranges[1].count = this.count * HALF
    mesh.instanceMatrix.updateRanges[0] = ranges[0]
    attributeBuffer.updateRanges[0] = ranges[1]
    mesh.instanceMatrix.needsUpdate = attributeBuffer.needsUpdate = true
  }

  addStats(stats: DrawStats): void {
    const { geometry } = this.draw
    // Three allocates no GPU memory for a mesh before its first draw.
    if (!this.wasDrawn) return
    stats.totals.bytes += 2 * this.attributeBuffer.array.byteLength
    for (const attribute of [geometry.index, ...Object.values(geometry.attributes)])
      stats.totals.bytes += attribute?.array.byteLength ?? 0
    if (this.view.isActive) stats.addDraw((this.inView * cornerCount(geometry)) / 3)
  }

  dispose(): void {
    this.mesh.removeFromParent()
    this.mesh.geometry.dispose()
    this.mesh.dispose()
  }

  private append(values: Float32Array, from: number): void {
    if (this.count === this.attributeBuffer.count) this.allocate(2 * this.count)
    const matrices = this.mesh.instanceMatrix.array
    const attributeBuffer = this.attributeBuffer.array
    for (let index = 0, at = this.count++ * HALF; index < HALF; index++, at++) {
      matrices[at] = values[from + index]
      attributeBuffer[at] = values[from + HALF + index]
    }
  }

  private allocate(capacity: number): void {
    const [matrices, values] = [this.mesh?.instanceMatrix, this.attributeBuffer].map((old) => {
      const array = new Float32Array(capacity * HALF)
      array.set(old?.array ?? [])
      return array
    })
    if (this.count > 0) this.dispose()
    const attributeBuffer = (this.attributeBuffer = new InstancedInterleavedBuffer(values, HALF).setUsage(
      DynamicDrawUsage,
    ))
    // The attributes are cloned, because disposing of a geometry frees its buffers, which another batch may be drawing.
    const geometry = new BufferGeometry().setIndex(this.draw.geometry.index?.clone() ?? null)
    for (const [name, attribute] of Object.entries(this.draw.geometry.attributes))
      geometry.setAttribute(name, attribute.clone())
    ATTRIBUTES.forEach((name, index) =>
      geometry.setAttribute(name, new InterleavedBufferAttribute(attributeBuffer, 4, 4 * index)),
    )

    const mesh = (this.mesh = new InstancedMesh(geometry, this.draw.materials.main, 0))
    mesh.instanceMatrix = new InstancedBufferAttribute(matrices, HALF).setUsage(DynamicDrawUsage)
    mesh.customDepthMaterial = this.draw.materials.depth
    mesh.customDistanceMaterial = this.draw.materials.distance
    mesh.castShadow = this.materialOptions.castShadow
    mesh.receiveShadow = this.materialOptions.receiveShadow
    this.setOrder(this.isLast)
    mesh.frustumCulled = false
    mesh.boundingSphere = new Sphere(undefined, 0)
    mesh.raycast = () => {}
    onBeforePass(
      mesh,
      // A split screen draws every view's meshes with each of its cameras.
      (camera) => (mesh.count = this.view.owns(camera) ? this.inView : 0),
      (camera) =>
        (mesh.count = mesh.castShadow ? (this.draw.far?.countCasters(mesh, this.count, camera) ?? this.count) : 0),
    )
    this.view.object.add(mesh)
  }
}
