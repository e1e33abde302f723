import { Box3, Vector3 } from 'three'
import { clamp } from '../../../core/scalar'
import type { Between } from '../../toolkit/assembleSpecies'
import type { SprigForm } from '../TreeRecipe'
import { randomDirection, UP } from './directions'
import { backFromTip, lengthOf, type Branch } from './skeleton'

/** A diamond that shows a leafy sprig or a bare twig, which grows from one corner to the opposite one. */
export interface Card {
  center: Vector3
  direction: Vector3
  /** Roughly where its upper side faces. */
  face: Vector3
  /** Metres from corner to corner. */
  size: number
  /** The middle of the clump that it belongs to. */
  clump: Vector3
  /** Those of the wood that it grows from. */
  path: number
  phase: number
  /** -1..1: from dark and bluish to light and yellowish. */
  tone: number
  /** Above 0 and up to 1. */
  random: number
}

/** Puts a clump of sprigs on the end of a branch. */
export function placeSprigs(branch: Branch, form: SprigForm, between: Between): Card[] {
  const length = lengthOf(branch)
  const along = Math.min(form.along, 0.85 * length)
  const clump = backFromTip(branch, 0.3 * along).position
  const outward = clump.clone().setY(0).normalize()
  const tone = between(-0.65, 0.65)
  // Branches near the trunk have small sprigs, which gives a conifer its spire.
  const smallness = clamp(
    0.45 + (0.3 * Math.hypot(clump.x, clump.z) + 0.15 * branch.joints.at(-1)!.path) / form.size,
    0,
    1,
  )
  const cards: Card[] = []
  for (let index = 0; index < form.perTip; index++) {
    const size = form.size * smallness * between(0.8, 1.15)
    const { position, tangent, path } = backFromTip(branch, (along * index) / form.perTip + 0.25 * size)
    const hangs = index > 0 && between(0, 1) < form.hanging
    const direction = randomDirection(between).multiply(new Vector3(form.spread[0], form.spread[1], form.spread[0]))
    direction
      .multiplyScalar(index === 0 ? 0.3 : 1)
      .addScaledVector(tangent, 0.6)
      .addScaledVector(outward, 0.4)
    direction.y *= Math.min(1, 0.3 + form.spread[1])
    direction
      .normalize()
      .addScaledVector(UP, -form.droop - (hangs ? 1.6 : 0))
      .normalize()
    const face = randomDirection(between).multiplyScalar(hangs ? 1.5 : 1.3 * form.roll)
    face.addScaledVector(UP, 1 - 0.5 * form.roll).addScaledVector(outward, form.roll)
    cards.push({
      center: position.addScaledVector(direction, 0.45 * size),
      direction,
      face,
      size,
      clump,
      path,
      phase: branch.phase,
      tone: tone + between(-0.35, 0.35),
      random: between(0.01, 1),
    })
  }
  return cards
}

/** Puts bare twigs along the outer part of a branch. */
export function placeTwigs(branch: Branch, count: number, size: number, between: Between): Card[] {
  return Array.from({ length: count }, (_, index) => {
    const { position, tangent, path } = backFromTip(branch, size * (0.58 + 0.05 * index))
    const direction = randomDirection(between)
      .multiplyScalar(index === 0 ? 0.15 : 0.9)
      .add(tangent)
      .normalize()
    const center = position.clone().addScaledVector(direction, size / 2)
    const face = randomDirection(between)
    return {
      center,
      direction,
      face,
      size,
      clump: position,
      path,
      phase: branch.phase,
      tone: 0,
      random: between(0.01, 1),
    }
  })
}

/** Replaces cards with `count` larger ones, each for a group of neighbours, that have `areaShare` of their area. */
export function mergeCards(cards: Card[], count: number, areaShare: number): Card[] {
  if (cards.length === 0) return []
  if (count <= 1 || cards.length === 1) return [mergeGroup(cards, areaShare)]
  const { x, y, z } = new Box3().setFromPoints(cards.map(({ center }) => center)).getSize(new Vector3())
  const axis = y > x && y > z ? 'y' : x > z ? 'x' : 'z'
  const sorted = [...cards].sort((a, b) => a.center[axis] - b.center[axis])
  const firstCount = count >> 1
  const split = Math.round((cards.length * firstCount) / count)
  return [
    ...mergeCards(sorted.slice(0, split), firstCount, areaShare),
    ...mergeCards(sorted.slice(split), count - firstCount, areaShare),
  ]
}

function mergeGroup(cards: Card[], areaShare: number): Card {
  // One member lends its pose, because an average pose would be level and look thin from the side.
  const sample = cards.reduce((best, card) => ((card.random * 97) % 1 < (best.random * 97) % 1 ? card : best))
  const center = new Vector3()
  const direction = sample.direction.clone()
  let [area, tone] = [0, 0]
  for (const card of cards) {
    center.addScaledVector(card.center, 1 / cards.length)
    direction.addScaledVector(card.direction, 0.5 / cards.length)
    tone += card.tone / cards.length
    area += card.size * card.size
  }
  return { ...sample, center, direction: direction.normalize(), tone, size: Math.sqrt(area * areaShare) }
}
