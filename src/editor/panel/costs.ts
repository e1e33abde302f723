import { buffersOf } from '../../streaming/jobs/Job'
import type { PatchTile } from '../../streaming/store'

export interface Cost {
  plants: number
  tiles: number
  bytes: number
}

/** What each plant's resident tiles hold. */
export function costsOf(tiles: readonly PatchTile[]): Map<string, Cost> {
  const costs = new Map<string, Cost>()
  for (const { plant, data } of tiles) {
    if (plant === undefined) continue
    const cost = costs.get(plant) ?? { plants: 0, tiles: 0, bytes: 0 }
    cost.plants += data.count
    cost.tiles++
    for (const { byteLength } of buffersOf(data)) cost.bytes += byteLength
    costs.set(plant, cost)
  }
  return costs
}
