import { BufferAttribute, MathUtils, Vector3 } from 'three'
import { createRandom } from '../../core/hash'
import { boundsOf, type Section } from './findLeaves'
import { sumOf } from './pieces'
import type { Steps } from '../runInSlices'

/** A woody plant of this many metres is a tree. So is a lower one with a bare trunk, which the app may scale up. */
const TREE_HEIGHT = 2
const BARE_TRUNK = 0.15

/** The measures of a tree from which its wind weights follow. */
export interface Crown {
  center: Vector3
  radius: number
  top: number
}

/** Returns undefined for a plant that is no tree. */
export function findCrown(sections: Section[]): Crown | undefined {
  const leaves = sections.flatMap(({ isLeaves, pieces }) => (isLeaves ? pieces : []))
  if (!sections.some(({ isLeaves }) => isLeaves === false)) return undefined
  const { min, max } = boundsOf(leaves)
  const center = new Vector3()
  for (const leaf of leaves) center.addScaledVector(leaf.center, leaf.area)
  center.divideScalar(sumOf(leaves, ({ area }) => area))
  if (center.y <= 0 || (max.y < TREE_HEIGHT && min.y < BARE_TRUNK * max.y)) return undefined
  return { center, radius: Math.max(max.x - min.x, max.z - min.z) / 2, top: max.y }
}

/**
 * Gives each vertex the four wind weights of a tree. A model has no skeleton, so a branch's weight and phase are smooth
 * functions of position. A leaf then moves as the twig beside it does, and all levels move alike.
 */
export function* addTreeWind(sections: Section[], { center, radius, top }: Crown): Steps<void> {
  const random = createRandom(1)
  for (const { geometry } of new Set(sections.map(({ part }) => part))) {
    const { position, bendWeight } = geometry.attributes
    const weights = new BufferAttribute(new Float32Array(position.count * 4), 4)
    for (let vertex = 0; vertex < position.count; vertex++) {
      const y = position.getY(vertex)
      // The trunk is taken to run from the base to the middle of the crown.
      const lean = MathUtils.clamp(y / center.y, 0, 1)
      const x = (position.getX(vertex) - lean * center.x) / radius
      const z = (position.getZ(vertex) - lean * center.z) / radius
      const branch = MathUtils.smoothstep(Math.hypot(x, z), 0.08, 1.1) * MathUtils.smoothstep(y, 0, 0.15 * top)
      const phase = 0.5 + 0.24 * (Math.sin(2.3 * x + (5 * y) / top) + Math.sin(2.9 * z - (7 * y) / top))
      weights.setXYZW(vertex, bendWeight.getX(vertex), branch, 0, phase)
    }
    geometry.setAttribute('bendWeight', weights)
    yield
  }
  for (const { part, pieces, isLeaves } of sections) {
    for (const { indices } of isLeaves ? pieces : []) {
      const leaf = 1 - 0.99 * random()
      for (const vertex of indices) part.geometry.attributes.bendWeight.setZ(vertex, leaf)
    }
  }
}
