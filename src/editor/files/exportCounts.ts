import { nameLayers } from '../../core/description/names'
import type { CountOptions } from '../../core/planting/countPlants'
import { sourceLabel } from '../../core/sourceLabel'
import type { TerrainAccess } from '../TerrainAccess'
import { toCsv } from './toCsv'

/** A planting schedule as CSV: one row for each plant. The region is in world space. */
export function exportCounts(terrain: TerrainAccess, options: CountOptions): string {
  const counts = new Map(terrain.handle.countPlants(options).map((row) => [row.name, row]))
  const rows = nameLayers(terrain.current().description.layers ?? []).flatMap((layer) =>
    layer.plants.map((plant) => {
      const { count, area } = counts.get(plant.name)!
      const { type, src, kind = 'model' } = plant as { type?: string; src?: string; kind?: string }
      const what = type ?? (src ? sourceLabel(src) : kind === 'foliage' ? 'model' : kind)
      return [plant.name, what, layer.name, count, area && Number(area.toFixed(1))]
    }),
  )
  return toCsv([['plant', 'type', 'layer', 'count', 'area (m²)'], ...rows])
}
