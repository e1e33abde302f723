import type { AssetId, Assets } from '../core/plan/Plan'
import { sameData } from '../core/sameData'
import { World } from '../core/World'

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
  /** The plants whose light is baked, and whether each is lit as if its brighter side faced the sun. */
  baked: { name: string; bestSided: boolean }[]
  /** The plant whose density field is painted on the ground. */
  inspected?: string
}

const NO_VIEW: ViewPlan = { baked: [] }

/**
 * Derives a world with more in its `ViewPlan`. It returns the same object for equal arguments, so no tile is rebuilt.
 */
export class ViewWorld {
  private last: { source: World; view: Partial<ViewPlan>; world: World } | undefined

  of(source: World, view: Partial<ViewPlan>, assets: Assets = source.assets): World {
    if (this.last?.source === source && sameData(this.last.view, view)) return this.last.world
    // The view is stored inside the plan, so that it reaches the workers with it.
    const plan = { ...source.plan, view: { ...viewOf(source), ...view } }
    this.last = { source, view, world: new World(plan, assets) }
    return this.last.world
  }
}

export function viewOf({ plan }: World): ViewPlan {
  return (plan as { view?: ViewPlan }).view ?? NO_VIEW
}
