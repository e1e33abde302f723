import type { Plant } from '../../core/description/types'
import type { World } from '../../core/World'
import { blockRegion, BLOCKS } from './blocks'
import type { PlantJob, Steps, TileData } from './Job'

export interface ListTile extends TileData {
  plants: Plant[]
}

export function* buildList(world: World, { name, region, limit }: PlantJob): Steps<ListTile> {
  const planting = world.planting(name)
  const plants: Plant[] = []
  let [low, high] = world.ground.heightSpan(region)
  for (let block = 0; block < BLOCKS; block++) {
    planting.forEachPlant(blockRegion(region, block), limit, (site) => {
      plants.push(planting.traits.toPlant(name, site))
      low = Math.min(low, site.y)
      high = Math.max(high, site.y)
    })
    yield
  }
  return { low, high, count: plants.length, plants }
}
