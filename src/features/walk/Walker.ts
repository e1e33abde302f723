import { Euler, MathUtils, Quaternion, Vector3, type Camera } from 'three'
import type { Floor } from './Floor'
import { WalkInput } from './WalkInput'

export interface WalkSettings {
  eyeHeight: number
  speed: number
  fly: boolean
}

const RADIANS_PER_PIXEL = 0.003
const MAX_PITCH = 1.55
/** The damping of the velocity toward the wanted one, per second, as in three's `MathUtils.damp`. */
const RESPONSE = 10
/** A longer frame, such as the first after a pause, counts as this many seconds. */
const LONGEST_STEP = 0.1
/** In flight, the speed grows by the walking speed for each this many metres above the ground. */
const SPEED_UP_HEIGHT = 10
/** Metres per second. Below this the walker stops, so that a canvas which draws on demand can rest. */
const SLOWEST = 0.01

/** Moves a camera over the ground as its input asks. It works in world space, so the camera may have a parent. */
export class Walker {
  readonly input = new WalkInput()
  private readonly position = new Vector3()
  private readonly rotation = new Quaternion()
  private readonly velocity = new Vector3()
  private readonly move = new Vector3()
  private readonly next = new Vector3()
  private readonly angles = new Euler(0, 0, 0, 'YXZ')
  /** Whether the camera has yet to be put at eye height. The ground may arrive later than the first frame. */
  private isLanding = true

  constructor(private readonly floor: Floor) {}

  /** Each argument that is undefined stays as the camera has it. The angles are in degrees. */
  place(camera: Camera, start: readonly [number, number] | undefined, yaw: number | undefined, pitch: number): void {
    const { angles, position } = this
    this.readPose(camera)
    if (start) position.set(start[0], position.y, start[1])
    this.writePosition(camera)
    angles.set(MathUtils.degToRad(pitch), yaw === undefined ? angles.y : MathUtils.degToRad(yaw), 0)
    this.writeAngles(camera)
    this.isLanding = true
  }

  /** Returns whether the camera is still moving. */
  update(camera: Camera, seconds: number, { eyeHeight, speed, fly }: WalkSettings): boolean {
    const { input, angles, position, velocity, move, next, floor } = this
    const step = Math.min(seconds, LONGEST_STEP)
    // The pose is read back in each frame, so that the app can move and turn the camera too.
    this.readPose(camera)
    if (input.look.x !== 0 || input.look.y !== 0) {
      angles.y -= input.look.x * RADIANS_PER_PIXEL
      angles.x = MathUtils.clamp(angles.x - input.look.y * RADIANS_PER_PIXEL, -MAX_PITCH, MAX_PITCH)
      angles.z = 0
      this.writeAngles(camera)
      input.look.set(0, 0)
    }

    const below = floor.heightUnder(position)
    const altitude = fly && below !== undefined ? Math.max(0, position.y - below - eyeHeight) : 0
    const rise = input.readMove(move).y
    if (!fly) angles.x = 0
    move.setY(0).applyEuler(angles)
    if (fly) move.y += rise
    velocity.lerp(move.multiplyScalar(speed * (1 + altitude / SPEED_UP_HEIGHT)), 1 - Math.exp(-RESPONSE * step))
    const isMoving = move.lengthSq() > 0 || velocity.length() > SLOWEST
    if (!isMoving) velocity.set(0, 0, 0)

    next.copy(position).addScaledVector(velocity, step)
    let ground = isMoving ? floor.heightUnder(next) : below
    // A walker stops at the ground's edge. One who is off the ground already may move freely, to find it.
    if (ground === undefined && below !== undefined && !fly) ground = below
    else position.copy(next)
    if (ground !== undefined) {
      if (!fly || this.isLanding || position.y < ground + eyeHeight) position.y = ground + eyeHeight
      this.isLanding = false
    }
    this.writePosition(camera)
    return isMoving
  }

  private readPose(camera: Camera): void {
    camera.getWorldPosition(this.position)
    this.angles.setFromQuaternion(camera.getWorldQuaternion(this.rotation))
  }

  private writePosition({ position, parent }: Camera): void {
    position.copy(this.position)
    parent?.worldToLocal(position)
  }

  private writeAngles({ rotation, quaternion, parent }: Camera): void {
    rotation.copy(this.angles)
    if (parent) quaternion.premultiply(parent.getWorldQuaternion(this.rotation).invert())
  }
}
