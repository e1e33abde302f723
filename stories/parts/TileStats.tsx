import { monitor, useControls } from 'leva'
import { useTerrain } from 'sward'

const SHOWN = ['tiles', 'tilesBuilt', 'pending', 'plants', 'triangles', 'drawCalls', 'bytes'] as const

/** Shows the terrain's `stats()` in leva. */
export function TileStats() {
  const terrain = useTerrain()
  const watch = (key: (typeof SHOWN)[number]) =>
    monitor(() => terrain.stats()[key].toLocaleString('en'), { interval: 250 })
  useControls('stats()', Object.fromEntries(SHOWN.map((key) => [key, watch(key)])))
  return null
}
