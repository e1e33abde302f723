import type { Vector3 } from 'three'
import { heading } from './sheets'

/** A stem or leaf that leaves its root at `tilt` radians from upright, and has turned `droop` more by its tip. */
export interface Arch {
  root: Vector3
  yaw: number
  tilt: number
  droop: number
  length: number
  /** Radians of yaw gained by the tip. */
  sweep?: number
}

const ARCH_STEPS = 12

/** The position and axes at `along`, 0..1. `face` is the arch's upper side, and `side` is to the right seen from it. */
export function followArch({ root, yaw, tilt, droop, length, sweep = 0 }: Arch, along: number) {
  // Stems are stiffest at the base, so the bend gathers toward the tip.
  const tangentAt = (at: number, turn = 0) => heading(yaw + sweep * at, tilt + droop * at ** 1.7 + turn)
  const position = root.clone()
  for (let step = 0.5; step < ARCH_STEPS; step++) {
    position.addScaledVector(tangentAt((along * step) / ARCH_STEPS), (along * length) / ARCH_STEPS)
  }
  const tangent = tangentAt(along)
  const face = tangentAt(along, -Math.PI / 2)
  return { position, tangent, face, side: tangent.clone().cross(face) }
}
