import {
  Camera,
  Color,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix4,
  Mesh,
  PlaneGeometry,
  Vector3,
  WebGLRenderTarget,
  type Object3D,
} from 'three'
import type { Ground } from '../../core/ground/Ground'
import { ease, saturate } from '../../core/scalar'
import { Site } from '../../core/Site'
import type { RenderContext } from '../../engine/RenderContext'
import { renderOffscreen } from '../../backends/webgl/renderOffscreen'
import { createStampMaterial } from './glsl/stampMaterial'
import { PRESSURE, TIME, Trail, X, Z } from './Trail'
import type { Trails, Trampler } from './Treading'

const TEXELS = 512
/** Metres across the map, which follows the viewer in steps that are whole texels. */
const SPAN = 96
const FOLLOW_STEP = 3
/** Metres above the ground, beyond its radius, at which an object starts to lift off the grass. */
const CLEAR_FROM = 1.2
/** Above 1, so that a step stays flat for a moment before it rises. */
const RISE = 1.15
/** A stamp has x and z of its two ends, how hard each presses, and its radius. */
const FLOATS = 7

/** Stamps every trail into one texture around the viewer, so that plants read it once however many objects tread. */
export class TrailMap implements Trails {
  private readonly target = new WebGLRenderTarget(TEXELS, TEXELS, { depthBuffer: false })
  private readonly mesh = new Mesh(new InstancedBufferGeometry(), createStampMaterial())
  private readonly camera = new Camera()
  private readonly clearColor = new Color()
  private stamps = new InstancedInterleavedBuffer(new Float32Array(0), FLOATS)
  private readonly byTrampler = new WeakMap<Trampler, Trail>()
  private readonly trails: Trail[] = []
  private readonly toGround = new Matrix4()
  private readonly point = new Vector3()
  private readonly site = new Site()
  private frame = 0
  private minX = NaN
  private minZ = NaN
  private wasChanging = false

  constructor(
    private readonly field: RenderContext,
    private readonly tramplers: Trampler[],
  ) {
    this.mesh.frustumCulled = false
    field.uniforms.trampleMap.value = this.target.texture
    field.define('TRAMPLED', true)
  }

  update(seconds: number, ground: Ground, root: Object3D): boolean {
    const { trails, field } = this
    this.frame++
    this.toGround.copy(root.matrixWorld).invert()
    let isChanging = false
    for (const trampler of this.tramplers) isChanging = this.follow(trampler, seconds, ground) || isChanging
    for (let index = trails.length - 1; index >= 0; index--) {
      isChanging = trails[index].age(seconds) || trails[index].seenAt !== this.frame || isChanging
      if (trails[index].length === 0) trails.splice(index, 1)
    }

    const minX = Math.round(field.view.x / FOLLOW_STEP) * FOLLOW_STEP - SPAN / 2
    const minZ = Math.round(field.view.z / FOLLOW_STEP) * FOLLOW_STEP - SPAN / 2
    const mustDraw = isChanging || this.wasChanging || minX !== this.minX || minZ !== this.minZ
    this.wasChanging = isChanging
    this.minX = minX
    this.minZ = minZ
    if (mustDraw) this.draw(seconds)
    field.trampleCorner.set(minX, minZ, 1 / SPAN)
    return isChanging
  }

  restore(): void {
    this.minX = NaN
  }

  dispose(): void {
    this.target.dispose()
    this.mesh.geometry.dispose()
    this.mesh.material.dispose()
  }

  private follow(trampler: Trampler, seconds: number, ground: Ground): boolean {
    const { point, site } = this
    if (!this.byTrampler.has(trampler)) this.byTrampler.set(trampler, new Trail())
    const trail = this.byTrampler.get(trampler)!
    if (trail.length === 0) this.trails.push(trail)
    trampler.object.getWorldPosition(point).applyMatrix4(this.toGround)
    const radius = trampler.radius * this.toGround.getMaxScaleOnAxis()
    const isResized = radius !== trail.radius
    trail.radius = radius
    trail.recovery = trampler.recovery
    trail.seenAt = this.frame
    site.x = point.x
    site.z = point.z
    const gap = ground.locate(site, point.y) ? Math.abs(point.y - site.y) : Infinity
    return (
      trail.tread(point.x, point.z, seconds, trampler.strength * saturate(1 - (gap - radius - CLEAR_FROM))) || isResized
    )
  }

  private draw(seconds: number): void {
    let count = 0
    for (const trail of this.trails) count += trail.length
    if (count > this.stamps.count) this.allocate(2 * count)
    const { array } = this.stamps
    let at = 0
    for (const trail of this.trails) {
      for (let index = 0; index < trail.length; index++, at += FLOATS) {
        for (let end = 0; end < 2; end++) {
          const point = end === 0 && trail.isJoined(index) ? index - 1 : index
          array[at + 2 * end] = (trail.read(point, X) - this.minX) / SPAN
          array[at + 2 * end + 1] = (trail.read(point, Z) - this.minZ) / SPAN
          const left = 1 - (seconds - trail.read(point, TIME)) / trail.recovery
          array[at + 4 + end] = trail.read(point, PRESSURE) * ease(saturate(RISE * left))
        }
        // No narrower than the map can hold.
        array[at + 6] = Math.max(trail.radius / SPAN, 0.8 / TEXELS)
      }
    }
    this.stamps.needsUpdate = true
    this.mesh.geometry.instanceCount = count
    this.mesh.visible = count > 0

    const { renderer } = this.field
    const alpha = renderer.getClearAlpha()
    renderer.getClearColor(this.clearColor)
    renderer.setClearColor(0, 0)
    renderOffscreen(renderer, this.mesh, this.camera, this.target)
    renderer.setClearColor(this.clearColor, alpha)
  }

  private allocate(capacity: number): void {
    const { index, attributes } = new PlaneGeometry()
    this.stamps = new InstancedInterleavedBuffer(new Float32Array(capacity * FLOATS), FLOATS).setUsage(DynamicDrawUsage)
    this.mesh.geometry.dispose()
    const geometry = (this.mesh.geometry = new InstancedBufferGeometry().setIndex(index))
    geometry.attributes = {
      ...attributes,
      stampEnds: new InterleavedBufferAttribute(this.stamps, 4, 0),
      stampPress: new InterleavedBufferAttribute(this.stamps, 3, 4),
    }
  }
}
