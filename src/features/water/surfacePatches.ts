import type { WaterPlan } from '../../core/plan/EarthworksPlan'
import type { Ground } from '../../core/ground/Ground'
import { Site } from '../../core/Site'
import { Waters } from '../../core/water/Waters'
import { runToEnd } from '../../streaming/jobs/Job'
import { buildWaterPatch } from '../../streaming/water/buildWaterPatch'
import type { PlacedPatch } from './WaterMesh'

/** The least depth in metres. On a surface the depth test cuts out the shore, so the depth map need not. */
const LEAST_DEPTH = 0.05

/** A surface has no tiles, so its sea and each of its lakes get one patch. */
export function surfacePatches(plan: WaterPlan, ground: Ground): PlacedPatch[] {
  const lakes = plan.lakes.map((lake): WaterPlan => ({ ...plan, sea: undefined, lakes: [lake] }))
  const site = new Site()
  return [...lakes, ...(plan.sea ? [{ ...plan, lakes: [] }] : [])].flatMap((own) => {
    const waters = new Waters(own)
    const region = own.sea ? ground.bounds! : waters.bounds
    const steps = buildWaterPatch(waters, region, {
      cells: 8,
      bounds: ground.bounds,
      depthAt(level, x, z) {
        site.x = region.minX + x
        site.z = region.minZ + z
        // Where the topmost triangle is above the water, it may be a bridge or a jetty, with water under it.
        return ground.locate(site) ? Math.max(Math.abs(level - site.y), LEAST_DEPTH) : Infinity
      },
    })
    const patch = runToEnd(steps)
    return patch ? { patch, region } : []
  })
}
