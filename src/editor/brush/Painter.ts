import type { RootState } from '@react-three/fiber'
import { Matrix4, Raycaster, Vector2, Vector3 } from 'three'
import type { BrushOptions, BrushPoint, Stroke } from '../../core/edits/editTypes'
import type { Ground } from '../../core/ground/Ground'
import { SurfaceGround } from '../../core/ground/SurfaceGround'
import { clamp, mix } from '../../core/scalar'
import { GroundTransform } from '../../engine/handle/GroundTransform'
import { rendererOf } from '../../react/rendererOf'
import type { TerrainAccess } from '../TerrainAccess'
import { BrushRing } from './BrushRing'
import { castOnGround } from './castOnGround'

/** A pointer's position in client pixels, and how hard it presses, 0..1. */
export interface Sample {
  x: number
  y: number
  pressure: number
}

/** A fast move is followed over the ground in steps of this many pixels, so that it does not cut through a bump. */
const STEP_PIXELS = 6
const MAX_STEPS = 64
/** Points closer together than this share of the radius are skipped: they would not change how the stroke looks. */
const SPACING = 0.15
const RING_PIXELS = 2.5
const LONGEST_RAY = 100_000

interface Drawing {
  stroke: Stroke
  /**
   * The ground as it was when the stroke began. If rays hit the live ground, a rising hill would pull the brush toward
   * the camera.
   */
  ground: Ground
  from: Sample
  /** The path's last point, in the world. */
  last?: { at: Vector3; pressure: number }
  /** True while the pointer is off the ground. */
  isLifted: boolean
}

/** Turns a pointer's samples into strokes on a terrain, and keeps the ring under it. */
export class Painter {
  readonly ring = new BrushRing()
  private drawing: Drawing | undefined
  private pointer: Sample | undefined
  private readonly transform: GroundTransform
  private readonly raycaster = new Raycaster()
  private readonly screen = new Vector2()
  /** The last hit, in the ground's space. */
  private readonly hit = new Vector3()
  /** The view and the ground for which the ring was last placed. */
  private readonly ringView = new Matrix4()
  private readonly view = new Matrix4()
  private ringGround: Ground | undefined

  constructor(
    private readonly terrain: TerrainAccess,
    private readonly getState: () => RootState,
    private brush: BrushOptions,
  ) {
    this.transform = new GroundTransform(terrain.root)
  }

  /** An open stroke keeps the brush that it began with. */
  setBrush(brush: BrushOptions): void {
    this.brush = brush
    this.hover(this.pointer)
  }

  /** Starts a stroke. Returns false and starts none if the pointer is not on the ground. */
  begin(sample: Sample): boolean {
    const { world, loading } = this.terrain.current()
    if (!world || loading > 0 || this.cast(world.ground, sample) === undefined) return false
    const target = this.brush.target ?? world.plan.plants[0]?.name
    const stroke = this.terrain.handle.beginStroke({ ...this.brush, target })
    this.drawing = { stroke, ground: world.ground, from: sample, isLifted: false }
    this.addPoint(this.drawing, sample, SPACING)
    return true
  }

  drawTo(to: Sample): void {
    const { drawing } = this
    if (!drawing) return
    const { from } = drawing
    const steps = clamp(Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / STEP_PIXELS), 1, MAX_STEPS)
    for (let step = 1; step <= steps; step++) {
      const part = (key: keyof Sample) => mix(from[key], to[key], step / steps)
      this.addPoint(drawing, { x: part('x'), y: part('y'), pressure: clamp(part('pressure'), 0, 1) }, SPACING)
    }
    drawing.from = to
  }

  finish(how: 'end' | 'cancel'): void {
    const { drawing } = this
    this.drawing = undefined
    try {
      if (drawing && how === 'end') this.addPoint(drawing, drawing.from, 0.01)
    } finally {
      drawing?.stroke[how]()
    }
  }

  hover(sample: Sample | undefined): void {
    if (!sample && !this.pointer) return
    this.pointer = sample
    this.ringGround = undefined
    if (!sample) this.ring.hide()
    this.getState().invalidate()
  }

  /** Call once a frame. It does nothing while the pointer, the camera and the ground are still. */
  moveRing(): void {
    const { pointer, transform, brush, view } = this
    const ground = this.terrain.ground()
    if (!pointer || !ground) return this.ring.hide()
    const { camera, size } = this.getState()
    camera.updateWorldMatrix(true, false)
    view.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse).multiply(transform.toWorld)
    if (ground === this.ringGround && view.equals(this.ringView)) return
    this.ringGround = ground
    this.ringView.copy(view)
    const distance = this.cast(this.drawing?.ground ?? ground, pointer)
    if (distance === undefined) return this.ring.hide()
    const scale = transform.toWorld.getMaxScaleOnAxis()
    const { elements } = camera.projectionMatrix
    const pixel = (2 * (elements[15] === 1 ? 1 / scale : distance)) / (Math.abs(elements[5]) * size.height)
    this.ring.show(ground, this.hit, brush.radius / scale, brush.softness ?? 0.5, RING_PIXELS * pixel)
  }

  private addPoint(drawing: Drawing, sample: Sample, spacing: number): void {
    const { stroke, ground, last } = drawing
    if (this.cast(ground, sample) === undefined) return void (drawing.isLifted = true)
    const at = this.hit.clone().applyMatrix4(this.transform.toWorld)
    const extend = ({ x, y, z }: Vector3, pressure: number) =>
      stroke.extend((ground instanceof SurfaceGround ? [x, y, z] : [x, z]) satisfies BrushPoint, pressure)
    if (last && drawing.isLifted) {
      // The pointer left the ground and came back. A path cannot have gaps, so the stretch between is drawn with no
      // pressure.
      extend(at.clone().sub(last.at).setLength(0.01).add(last.at), 0)
      extend(at, 0)
    } else if (last && at.distanceTo(last.at) < spacing * this.brush.radius && sample.pressure < last.pressure + 0.05)
      return
    extend(at, sample.pressure)
    drawing.last = { at, pressure: sample.pressure }
    drawing.isLifted = false
  }

  /** Sets `hit`, and returns its distance. */
  private cast(ground: Ground, { x, y }: Sample): number | undefined {
    const { raycaster, transform, hit } = this
    const state = this.getState()
    const { camera } = state
    const { left, top, width, height } = rendererOf(state).domElement.getBoundingClientRect()
    camera.updateWorldMatrix(true, false)
    transform.update()
    raycaster.setFromCamera(this.screen.set((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height), camera)
    const far = Math.min(LONGEST_RAY, 1.5 * camera.far * transform.toGround.getMaxScaleOnAxis())
    const distance = castOnGround(ground, raycaster.ray.applyMatrix4(transform.toGround), far)
    if (distance !== undefined) raycaster.ray.at(distance, hit)
    return distance
  }
}
