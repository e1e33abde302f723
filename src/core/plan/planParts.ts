import type { PartNames } from '../description/types'
import { addAsset } from './assetIds'
import type { AssetId } from './Plan'
import type { PlanContext } from './planMask'

type Owner = { name: string; on?: PartNames }

/** Returns the set of a surface's parts that a layer, or a plant in it, keeps to. It is undefined if that is all. */
export function planParts({ surface, assets }: PlanContext, layer: Owner, plant?: Owner): AssetId | undefined {
  const lists = Object.entries({ layer, plant }).flatMap(([kind, part]) =>
    part?.on === undefined ? [] : { owner: `the ${kind} "${part.name}"`, names: [part.on].flat() },
  )
  if (lists.length === 0) return undefined
  if (!surface) throw new Error(`Sward: ${lists[0].owner} has on, which names meshes. Give a surface, or remove on.`)
  return addAsset(assets, surface.partsNamed(lists))
}
