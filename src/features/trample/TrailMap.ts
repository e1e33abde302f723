import {
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Matrix4,
  Mesh,
  OrthographicCamera,
  PlaneGeometry,
  Vector3,
  type Material,
  type Object3D,
  type RenderTarget,
} from 'three'
import type { Ground } from '../../core/ground/Ground'
import { ease, saturate } from '../../core/scalar'
import { Site } from '../../core/Site'
import type { FeatureInput, FeatureRenderer, FeatureUse } from '../../engine/Feature'
import type { RenderContext } from '../../engine/RenderContext'
import { PRESSURE, TIME, Trail, X, Z } from './Trail'
import type { TrampleProps } from './TrampleProps'

type Props = Required<TrampleProps>

const TEXELS = 512
/** The map is this many metres wide. It follows the viewer in steps of whole texels, so that trails do not shimmer. */
const SPAN = 96
const FOLLOW_STEP = 3
/** Metres above the ground, beyond its radius, at which an object starts to lift off the grass. */
const CLEAR_FROM = 1.2
/**
 * Multiplies the share of the recovery time that is left. It is above 1, so that trodden grass stays flat for a moment.
 */
const RISE = 1.15
/** A stamp has x and z of its two ends, how hard each presses, and its radius. */
const FLOATS = 7

/**
 * Draws every trail into one texture around the viewer, so that plants need one lookup however many objects there are.
 */
export class TrailMap implements FeatureRenderer<Props> {
  private readonly target: RenderTarget
  private readonly mesh: Mesh<InstancedBufferGeometry, Material>
  private readonly camera = new OrthographicCamera()
  private readonly place = new Vector3()
  private uses: readonly FeatureUse<Props>[] = []
  private ground: Ground | undefined
  private stamps = new InstancedInterleavedBuffer(new Float32Array(0), FLOATS)
  private readonly byMarker = new WeakMap<Object3D, Trail>()
  private readonly trails: Trail[] = []
  private readonly toGround = new Matrix4()
  private readonly point = new Vector3()
  private readonly site = new Site()
  private frame = 0
  private minX = NaN
  private minZ = NaN
  private wasChanging = false

  constructor(
    private readonly context: RenderContext,
    stampMaterial: Material,
  ) {
    this.target = context.backend.createRenderTarget(TEXELS)
    this.mesh = new Mesh(new InstancedBufferGeometry(), stampMaterial)
    this.mesh.frustumCulled = false
    context.environment.addUniform('trampleMap', this.target.texture)
    context.environment.addUniform('tramplePlace', this.place)
  }

  set({ uses, world }: FeatureInput<Props>): void {
    this.uses = uses
    this.ground = world.ground
  }

  update(): void {
    const { trails, context } = this
    const { seconds } = context.environment.wind
    const { view } = context.environment.viewer
    this.frame++
    this.toGround.copy(context.root.matrixWorld).invert()
    let isChanging = false
    for (const use of this.uses) isChanging = this.follow(use, seconds) || isChanging
    for (let index = trails.length - 1; index >= 0; index--) {
      isChanging = trails[index].age(seconds) || trails[index].seenAt !== this.frame || isChanging
      if (trails[index].length === 0) trails.splice(index, 1)
    }

    const minX = Math.round(view.x / FOLLOW_STEP) * FOLLOW_STEP - SPAN / 2
    const minZ = Math.round(view.z / FOLLOW_STEP) * FOLLOW_STEP - SPAN / 2
    const mustDraw = isChanging || this.wasChanging || minX !== this.minX || minZ !== this.minZ
    this.wasChanging = isChanging
    this.minX = minX
    this.minZ = minZ
    if (mustDraw) this.draw(seconds)
    if (isChanging) context.requestFrame()
  }

  prepare(): void {
    const { anchor } = this.context.environment
    this.place.set(this.minX - anchor.x, this.minZ - anchor.z, 1 / SPAN)
  }

  restore(): void {
    this.minX = NaN
  }

  dispose(): void {
    this.target.dispose()
    this.mesh.geometry.dispose()
    this.mesh.material.dispose()
  }

  private follow({ marker, props }: FeatureUse<Props>, seconds: number): boolean {
    const { point, site } = this
    if (!this.byMarker.has(marker)) this.byMarker.set(marker, new Trail())
    const trail = this.byMarker.get(marker)!
    if (trail.length === 0) this.trails.push(trail)
    marker.getWorldPosition(point).applyMatrix4(this.toGround)
    const radius = props.radius * this.toGround.getMaxScaleOnAxis()
    const isResized = radius !== trail.radius
    trail.radius = radius
    trail.recovery = props.recovery
    trail.seenAt = this.frame
    site.x = point.x
    site.z = point.z
    const gap = this.ground!.locate(site, point.y) ? Math.abs(point.y - site.y) : Infinity
    return (
      trail.addPoint(
        point.x,
        point.z,
        seconds,
        (radius > 0 ? props.strength : 0) * saturate(1 - (gap - radius - CLEAR_FROM)),
      ) || isResized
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
        // A trail that is much narrower than a texel would vanish from the map.
        array[at + 6] = Math.max(trail.radius / SPAN, 0.8 / TEXELS)
      }
    }
    this.stamps.needsUpdate = true
    this.mesh.geometry.instanceCount = count
    this.mesh.visible = count > 0
    this.context.backend.renderToTarget(this.mesh, this.camera, this.target)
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
