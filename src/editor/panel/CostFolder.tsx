import { useEffect, useState } from 'react'
import type { TerrainEngine } from '../../engine/TerrainEngine'
import { sameData } from '../../core/sameData'
import { note } from './controls'
import { costsOf } from './costs'
import { Folder, type Place } from './Folder'
import { folderTitles } from './folderTitles'

const REFRESH_MILLISECONDS = 500
const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 })
const memory = (bytes: number) => `${(bytes / 2 ** 20).toFixed(2)} MiB`

function readCosts({ store, shown, renderer }: TerrainEngine): [label: string, text: string][] {
  if (!renderer) return []
  const costs = costsOf(store.getState().tiles)
  const { plants, triangles, drawCalls } = renderer.stats().totals
  const each = shown.getState().layers.flatMap((layer) =>
    layer.plants.map(({ name }): [string, string] => {
      const { plants = 0, tiles = 0, bytes = 0 } = costs.get(name) ?? {}
      const drawn = renderer.stats().byPlant.get(name) ?? { plants: 0, triangles: 0 }
      const inView = `${compact.format(drawn.plants)} drawn, ${compact.format(drawn.triangles)} triangles`
      return [name, `${inView}\n${compact.format(plants)} plants held\n${tiles} tiles, ${memory(bytes)}`]
    }),
  )
  return [
    ['all drawn', `${compact.format(plants)} plants, ${drawCalls} calls\n${compact.format(triangles)} triangles`],
    ...each,
  ]
}

/** By the clock, since the frame loop sets no React state. */
export function CostFolder({ engine, place }: { engine: TerrainEngine; place: Place }) {
  const [lines, setLines] = useState<ReturnType<typeof readCosts>>([])
  useEffect(() => {
    const timer = setInterval(() => {
      const next = readCosts(engine)
      setLines((last) => (sameData(last, next) ? last : next))
    }, REFRESH_MILLISECONDS)
    return () => clearInterval(timer)
  }, [engine])
  const keys = folderTitles(lines.map(([label]) => label))
  return <Folder {...place} rows={lines.map(([label, text], index) => note(keys[index], text, label))} />
}
