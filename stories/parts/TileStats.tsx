import { monitor, useControls } from 'leva'
import { useTerrain, type TerrainStats } from 'sward'

const SHOWN: (keyof TerrainStats)[] = ['tiles', 'tilesBuilt', 'pending', 'plants', 'triangles', 'drawCalls', 'bytes']

/** Shows the terrain's `stats()` in leva. */
export function TileStats() {
  const terrain = useTerrain()
  const watch = (key: keyof TerrainStats) => monitor(() => terrain.stats()[key].toLocaleString('en'), { interval: 250 })
  useControls('stats()', Object.fromEntries(SHOWN.map((key) => [key, watch(key)])))
  return null
}
