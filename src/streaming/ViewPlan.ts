import type { AssetId, Plan } from '../core/plan/Plan'
import type { World } from '../core/World'

export interface SunPlan {
  /** A unit vector toward the sun, in the ground's space. */
  direction: [x: number, y: number, z: number]
  /** Whether rays are cast for static shadows. */
  shadows: boolean
  /** Triangles that block the rays, nine numbers each. */
  occluders?: AssetId
}

/** What tiles need besides the plan: things that change how plants look, and never where they stand. */
export interface ViewPlan {
  sun?: SunPlan
  /** The plants whose light is baked, and whether on their best side. */
  baked: { name: string; bestSided: boolean }[]
  /** The plant whose density field is painted on the ground. */
  inspected?: string
}

const NO_VIEW: ViewPlan = { baked: [] }

/** It rides inside the plan, and so reaches the workers with it. */
export function withView(plan: Plan, view: ViewPlan): Plan {
  return Object.assign({ view }, plan)
}

export function viewOf({ plan }: World): ViewPlan {
  return (plan as { view?: ViewPlan }).view ?? NO_VIEW
}
