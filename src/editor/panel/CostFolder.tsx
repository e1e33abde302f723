import { useEffect, useState } from 'react'
import { sameData } from '../../core/sameData'
import type { TerrainAccess } from '../TerrainAccess'
import { note } from './controls'
import { costsOf } from './costs'
import { Folder, type Place } from './Folder'
import { folderTitles } from './folderTitles'

const REFRESH_MILLISECONDS = 500
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })
const memory = (bytes: number) => `${(bytes / 2 ** 20).toFixed(2)} MiB`

function readCosts(terrain: TerrainAccess): [label: string, text: string][] {
  const stats = terrain.drawStats()
  if (!stats) return []
  const costs = costsOf(terrain.tiles())
  const { plants, triangles, drawCalls } = stats.totals
  const each = terrain.shown.getState().layers.flatMap((layer) =>
    layer.plants.map(({ name }): [string, string] => {
      const { plants = 0, tiles = 0, bytes = 0 } = costs.get(name) ?? {}
      const drawn = stats.byPlant.get(name) ?? { plants: 0, triangles: 0 }
      const inView = `${compact.format(drawn.plants)} drawn, ${compact.format(drawn.triangles)} triangles`
      return [name, `${inView}\n${compact.format(plants)} plants held\n${tiles} tiles, ${memory(bytes)}`]
    }),
  )
  return [
    ['all drawn', `${compact.format(plants)} plants, ${drawCalls} calls\n${compact.format(triangles)} triangles`],
    ...each,
  ]
}

/** What each plant costs to draw and to hold. It is read on a timer, since the frame loop must set no React state. */
export function CostFolder({ terrain, place }: { terrain: TerrainAccess; place: Place }) {
  const [lines, setLines] = useState<ReturnType<typeof readCosts>>([])
  useEffect(() => {
    const timer = setInterval(() => {
      const next = readCosts(terrain)
      setLines((last) => (sameData(last, next) ? last : next))
    }, REFRESH_MILLISECONDS)
    return () => clearInterval(timer)
  }, [terrain])
  const keys = folderTitles(lines.map(([label]) => label))
  return <Folder {...place} rows={lines.map(([label, text], index) => note(keys[index], text, label))} />
}
