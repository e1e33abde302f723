import { Color, MathUtils, Vector4 } from 'three'
import { mix } from '../../core/scalar'
import type { Habit } from './habits'
import { MIDSUMMER } from './seasonSettings'

export const STEPS_PER_MONTH = 16
/**
 * Each step holds the colour that a leaf's brightness is multiplied by, already multiplied by its share; that share; the
 * shares of its leaves, of its height and of its flowers that the plant has; and how much of its colour is the autumn's.
 */
export const STEP_FLOATS = 8

/** The brightness of a leaf that turns to exactly its habit's colours. */
const LEAF_BRIGHTNESS = 0.2

function hueOf(color: string | number, share: number): Vector4 {
  const { r, g, b } = new Color(color).multiplyScalar(share / LEAF_BRIGHTNESS)
  return new Vector4(r, g, b, share)
}

function stepAt(habit: Habit, month: number): number[] {
  const { months, freshness, fading, bloom } = habit
  const [leafOut, turn, fall] = months
  const after = (from: number, to: number) => MathUtils.smoothstep(month, from, to)
  const isSpring = month < MIDSUMMER
  const winter = hueOf(habit.winter, fading)
  const spring = hueOf(habit.spring, freshness * (1 - after(leafOut + 0.8, Math.min(leafOut + 2.8, MIDSUMMER))))
  const turned = after(Math.max(turn - 0.9, MIDSUMMER), turn + 0.5)
  const withered = after(fall - 0.5, fall + 0.7)
  const color = isSpring
    ? winter.lerp(spring, after(leafOut - 0.9, leafOut + 0.1))
    : hueOf(habit.autumn, fading * turned).lerp(winter, withered)
  const leaves = isSpring ? after(leafOut - 0.5, leafOut + 0.5) : 1 - after(fall - 0.65, fall + 0.55)
  const grown = isSpring ? after(leafOut - 0.6, leafOut + 1.6) : 1 - withered
  const flowers = bloom ? after(bloom[0] - 0.4, bloom[0] + 0.4) * (1 - after(bloom[1] - 0.4, bloom[1] + 0.4)) : 0
  return [...color, habit.dropsLeaves ? leaves : 1, mix(habit.winterHeight, 1, grown), flowers, turned * (1 - withered)]
}

/** Returns a habit's look in even steps from one January to the next, both included. */
export function yearTable(habit: Habit): Float32Array {
  const steps = Array.from({ length: 12 * STEPS_PER_MONTH + 1 }, (_, step) => stepAt(habit, 1 + step / STEPS_PER_MONTH))
  return new Float32Array(steps.flat())
}
