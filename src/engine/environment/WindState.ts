import { Uniform, Vector2, Vector3, Vector4, type Matrix4 } from 'three'
import type { Point } from '../../core/description/types'

export interface WindProps {
  /** Where it blows to, along world X and Z; any length. @defaultValue [1, 0.35] */
  direction?: Point
  /** 0 is still, 1 is a stiff breeze and 2 a storm. @defaultValue 0.5 */
  strength?: number
  /** 0..1: how much it comes in gusts. @defaultValue 0.8 */
  gusts?: number
  /** Metres per second at which gusts cross the field. @defaultValue 5 */
  speed?: number
  /** Pins the wind at this many seconds, for stills and video. @defaultValue it runs with the frames */
  time?: number
}

export const DEFAULT_WIND = { direction: [1, 0.35], strength: 0.5, gusts: 0.8, speed: 5 } satisfies WindProps

/** The most seconds that one frame moves the air by. Fiber's delta includes the time that the canvas was idle. */
export const MAX_DELTA = 0.25

/** The gusts repeat after this many metres. It must match `environment.glsl`. */
const GUST_PERIOD = 128
const CLOCK_PERIOD = 32 * Math.PI

/**
 * The wind of one terrain. Values that grow without bound are wrapped here in double precision, before the GPU gets
 * them.
 */
export class WindState {
  readonly uniforms = {
    windFlow: new Uniform(new Vector4()),
    windDrift: new Uniform(new Vector3()),
  }
  props: WindProps = {}
  /** Metres that the air has moved. */
  readonly travel = new Vector2()
  /** The sum of the frames' deltas in seconds. It keeps running while the `time` prop pins the wind. */
  seconds = 0
  /** The objects that are animated by `seconds`. While there is one, frames are requested even in still air. */
  readonly clockReaders = new Set<object>()
  private readonly heading = new Vector3()

  get isMoving(): boolean {
    return this.props.time === undefined && this.props.strength !== 0
  }

  advance(delta: number, worldToGround: Matrix4): void {
    const {
      direction = DEFAULT_WIND.direction,
      strength = DEFAULT_WIND.strength,
      gusts = DEFAULT_WIND.gusts,
      speed = DEFAULT_WIND.speed,
      time,
    } = this.props
    const { windFlow, windDrift } = this.uniforms
    const { x, z } = this.heading.set(direction[0], 0, direction[1]).transformDirection(worldToGround)
    windFlow.value.set(x, z, strength, gusts)

    const { travel } = this
    this.seconds += Math.max(delta, 0)
    if (time !== undefined) travel.x = travel.y = windDrift.value.z = 0
    const step = time ?? (this.isMoving ? delta : 0)
    travel.x += x * speed * step
    travel.y += z * speed * step
    const drift = windDrift.value
    drift.x = (travel.x / GUST_PERIOD) % 1
    drift.y = (travel.y / GUST_PERIOD) % 1
    drift.z = (drift.z + step) % CLOCK_PERIOD
  }
}
