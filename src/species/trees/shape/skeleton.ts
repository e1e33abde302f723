import { CubicBezierCurve3, Vector3 } from 'three'
import { clamp, ease, mix, saturate } from '../../../core/scalar'
import type { TreeSize } from '../../../core/species'
import type { Between } from '../../toolkit/assembleSpecies'
import { GOLDEN_ANGLE, heading, times } from '../../toolkit/sheets'
import type { Steps } from '../../runInSlices'
import type { CrownForm, TreeForm } from '../TreeRecipe'
import { crownTips } from './crownTips'
import { randomDirection, UP } from './directions'

export interface Joint {
  position: Vector3
  tangent: Vector3
  radius: number
  /** Metres along the wood from the trunk. */
  path: number
  children: Branch[]
}

export interface Branch {
  joints: Joint[]
  /** 0..1. A limb shares it with all its branches, so that they stay joined in the wind. */
  phase: number
  isDead: boolean
}

const TRUNK_SEGMENTS = 36
/** The angle at which a branch would best leave another, in radians. */
const FORK_ANGLE = 0.65
/** Wood's radius is proportional to this power of the number of tips that it carries. */
const PIPE_EXPONENT = 0.53

function toJoints(points: Vector3[], startPath?: number): Joint[] {
  let path = startPath ?? 0
  return points.map((position, index) => {
    const before = points[Math.max(0, index - 1)]
    if (startPath !== undefined) path += position.distanceTo(before)
    const tangent = (points[index + 1] ?? position).clone().sub(before).normalize()
    return { position, tangent, radius: 0, path, children: [] }
  })
}

function growTrunk({ top, lean, winding }: TreeForm['trunk'], height: number, between: Between): Branch {
  const side = heading(between(0, 2 * Math.PI), Math.PI / 2)
  const [phaseX, phaseZ] = times(2, () => between(0, 2 * Math.PI))
  const points = times(TRUNK_SEGMENTS + 1, (index) => {
    const along = index / TRUNK_SEGMENTS
    const wave = (phase: number) => Math.sin(7 * along + phase) + 0.45 * Math.sin(17 * along + 3 * phase)
    const wind = winding * Math.min(1, 3 * along) ** 1.5
    const y = along * top * height
    const point = new Vector3(wind * wave(phaseX), 0, wind * wave(phaseZ))
    point.addScaledVector(side, lean * Math.sin((Math.PI / 2) * along) ** 1.6)
    // The foot stays over the origin, where the collider stands.
    return point.multiplyScalar(ease(saturate((y - 0.4) / 3))).setY(y)
  })
  return { joints: toJoints(points), phase: 0, isDead: false }
}

function growBranch(
  from: Joint,
  tip: Vector3,
  { arch, gnarl }: Pick<CrownForm, 'arch' | 'gnarl'>,
  between: Between,
): Joint[] {
  const span = tip.clone().sub(from.position)
  const length = span.length()
  const bow = arch * Math.hypot(span.x, span.z)
  const curve = new CubicBezierCurve3(
    from.position,
    from.position
      .clone()
      .addScaledVector(span, 0.3)
      .addScaledVector(from.tangent, 0.07 * length)
      .addScaledVector(UP, 0.8 * bow),
    from.position.clone().addScaledVector(span, 0.7).addScaledVector(UP, bow),
    tip,
  )
  const segments = clamp(Math.round(length / 0.6), 3, 12)
  // The kinks are a random walk, pulled back so that it ends on the tip.
  const walk = [new Vector3()]
  for (let index = 0; index < segments; index++)
    walk.push(
      randomDirection(between)
        .multiplyScalar((gnarl * length) / segments)
        .add(walk[index]),
    )
  const points = walk.map((kink, index) =>
    curve
      .getPoint(index / segments)
      .add(kink)
      .addScaledVector(walk[segments], -index / segments),
  )
  return toJoints(points, from.path)
}

/** Finds where a branch to this tip starts: near it, at a natural angle, and not where others start already. */
function chooseFork(branches: Branch[], tip: Vector3, crown: CrownForm, height: number): [Branch, Joint] {
  const [lowest, highest] = crown.forks.map((share) => share * height)
  const rise = mix(...crown.rise, (tip.y / height - crown.base) / (1 - crown.base))
  const span = new Vector3()
  const heart = new Vector3(0, clamp(tip.y - Math.tan(rise) * Math.hypot(tip.x, tip.z), lowest, highest), 0)
  let best: [Branch, Joint] = [branches[0], branches[0].joints[TRUNK_SEGMENTS - 1]]
  let least = Infinity
  for (const branch of branches) {
    const isTrunk = branch === branches[0]
    for (let index = 1; index < branch.joints.length - 1; index++) {
      const joint = branch.joints[index]
      if (isTrunk && joint.position.y < lowest) continue
      const distance = span.subVectors(tip, joint.position).length()
      const isLimb = isTrunk && joint.position.y <= highest
      const misfit = isLimb ? Math.asin(span.y / distance) - rise : span.angleTo(joint.tangent) - FORK_ANGLE
      // Wood grows away from the heart of the crown, and does not wander along its outside.
      const detour = isLimb ? 0 : joint.position.distanceTo(heart) + distance - tip.distanceTo(heart)
      const path = isTrunk ? 2 * Math.max(0, joint.position.y - highest) : joint.path
      const cost =
        distance * (1 + 2.5 * misfit * misfit + 0.06 * joint.children.length) + crown.directness * path + detour
      if (cost >= least) continue
      least = cost
      best = [branch, joint]
    }
  }
  return best
}

/** Sets each joint's radius to the number of tips that it carries, and returns that number for the whole branch. */
function countTips({ joints, isDead }: Branch): number {
  let carried = 0
  for (let index = joints.length - 1; index >= 0; index--) {
    for (const child of joints[index].children) carried += countTips(child)
    joints[index].radius = carried + (isDead ? 0.7 : 1) * mix(1, 0.05, index / (joints.length - 1))
  }
  return joints[0].radius
}

function setRadii(branches: Branch[], { isBroken }: TreeForm['trunk'], [height, , trunkRadius]: TreeSize): void {
  // A broken trunk is as thick as if it still carried its crown.
  const lost = isBroken ? 12 : 0
  const total = countTips(branches[0]) + lost
  for (const branch of branches) {
    for (const joint of branch.joints) {
      const carried = joint.radius + (branch === branches[0] ? lost : 0)
      const taper = 1 - (0.3 * Math.max(0, joint.position.y - 1)) / Math.max(height, 6)
      joint.radius = trunkRadius * taper * (carried / total) ** PIPE_EXPONENT
    }
  }
}

/**
 * Grows a tree's wood. The tips are spread through the crown first, and each is then joined to the wood that is already
 * there. The furthest go first, and so become the main limbs. The first branch is the trunk.
 */
export function* growSkeleton(form: TreeForm, size: TreeSize, between: Between): Steps<Branch[]> {
  const { crown, deadBranches } = form
  const [height] = size
  const trunk = growTrunk(form.trunk, height, between)
  const branches = [trunk]
  const trunkAt = (y: number) =>
    trunk.joints[clamp(Math.round((TRUNK_SEGMENTS * y) / (form.trunk.top * height)), 0, TRUNK_SEGMENTS)]
  const attach = (parent: Branch, from: Joint, joints: Joint[], isDead: boolean) => {
    const branch = { joints, phase: parent === trunk ? between(0, 0.99) : parent.phase, isDead }
    from.children.push(branch)
    branches.push(branch)
  }

  if (crown) {
    const tips = yield* crownTips(crown, [height, size[1] - 0.6 * form.trunk.lean, size[2]], between)
    for (const tip of tips)
      tip.add(
        trunkAt(Math.max(tip.y, crown.forks[0] * height))
          .position.clone()
          .setY(0),
      )
    const firstFork = trunkAt(crown.forks[0] * height).position
    tips.sort((a, b) => b.distanceTo(firstFork) - a.distanceTo(firstFork))
    for (const tip of tips) {
      const [parent, from] = chooseFork(branches, tip, crown, height)
      attach(parent, from, growBranch(from, tip, crown, between), false)
      yield
    }
  }
  for (let index = 0; index < (deadBranches?.count ?? 0); index++) {
    const { heights, length } = deadBranches!
    const from = trunkAt(height * between(...heights))
    const span = heading(index * GOLDEN_ANGLE, between(1.1, 1.8)).multiplyScalar(length * between(0.4, 1))
    attach(trunk, from, growBranch(from, span.add(from.position), { arch: -0.06, gnarl: 0.25 }, between), true)
  }
  setRadii(branches, form.trunk, size)
  return branches
}

/** Grows a trunk upright, and lays it along X, a little sunk into the ground. */
export function* growLog(
  form: TreeForm,
  [height, crownRadius, radius, length]: TreeSize,
  between: Between,
): Steps<Branch[]> {
  const branches = yield* growSkeleton(form, [length!, crownRadius, radius], between)
  for (const { position, tangent } of branches.flatMap(({ joints }) => joints)) {
    position.set(length! / 2 - position.y, position.x + height - radius, position.z)
    tangent.set(-tangent.y, tangent.x, tangent.z)
  }
  return branches
}

/** Returns the point this many metres back from a branch's end, with its tangent and its path from the trunk. */
export function backFromTip({ joints }: Branch, metres: number): Pick<Joint, 'position' | 'tangent' | 'path'> {
  let left = metres
  for (let index = joints.length - 1; ; index--) {
    const [inner, outer] = [joints[index - 1], joints[index]]
    const length = inner.position.distanceTo(outer.position)
    if (left <= length || index === 1) {
      const share = Math.min(1, left / length)
      const position = outer.position.clone().lerp(inner.position, share)
      return { position, tangent: outer.tangent, path: mix(outer.path, inner.path, share) }
    }
    left -= length
  }
}

export function lengthOf({ joints }: Branch): number {
  return joints.reduce(
    (sum, { position }, index) => sum + position.distanceTo(joints[Math.max(0, index - 1)].position),
    0,
  )
}
