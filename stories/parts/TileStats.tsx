import { useEffect, useState } from 'react'
import { useTerrain, type TerrainStats } from 'sward'
import { Readout } from './Readout'

/** Shows the terrain's `stats()`. */
export function TileStats() {
  const terrain = useTerrain()
  const [stats, setStats] = useState<TerrainStats>()
  useEffect(() => {
    const timer = setInterval(() => setStats(terrain.stats()), 250)
    return () => clearInterval(timer)
  }, [terrain])
  const lines = Object.entries(stats ?? {}).map(([name, value]) => `${name}: ${value.toLocaleString('en')}`)
  return <Readout text={lines.join('\n')} />
}
