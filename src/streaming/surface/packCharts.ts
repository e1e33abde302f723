import { FINE_TEXELS } from '../jobs/coverSources'
import type { Chart, TexelRect } from './Chart'

/** Where a chart lies in an atlas: the texels that are copied, and the atlas's column and row of the first. */
export interface Placement {
  rect: TexelRect
  column: number
  row: number
}

/** An even chart needs only one of its texels. */
function usedRect({ isEven, sample, rect }: Chart): TexelRect {
  const [column, row] = [sample % FINE_TEXELS, Math.floor(sample / FINE_TEXELS)]
  return isEven ? [column, row, column, row] : rect
}

const widthOf = ({ rect }: Placement) => rect[2] - rect[0] + 1
const heightOf = ({ rect }: Placement) => rect[3] - rect[1] + 1

/** Lays the charts out in rows, tallest first. Returns whether they fit into a square of this size. */
function layOut(placements: Placement[], size: number): boolean {
  let [column, row, bottom] = [0, 0, 0]
  for (const placement of [...placements].sort((a, b) => heightOf(b) - heightOf(a))) {
    if (column + widthOf(placement) > size) [column, row] = [0, bottom]
    Object.assign(placement, { column, row })
    column += widthOf(placement)
    bottom = Math.max(bottom, row + heightOf(placement))
  }
  return bottom <= size
}

/** Packs charts of `count` channels into one cover map. It holds the `kept` channels, four to each RGBA image. */
export function packCharts(charts: Chart[], count: number, kept: number[]) {
  const placements = charts.map((chart): Placement => ({ rect: usedRect(chart), column: 0, row: 0 }))
  let size = Math.max(1, ...placements.map(widthOf))
  while (!layOut(placements, size)) size = Math.ceil(size * 1.05)
  const cover = new Uint8Array(size * size * 4 * Math.max(1, Math.ceil(kept.length / 4)))
  placements.forEach((placement, index) => {
    const { rect, column, row } = placement
    for (let down = 0; down < heightOf(placement); down++) {
      for (let across = 0; across < widthOf(placement); across++) {
        const from = ((rect[1] + down) * FINE_TEXELS + rect[0] + across) * count
        for (let channel = 0; channel < kept.length; channel++) {
          const texel = ((channel >> 2) * size + row + down) * size + column + across
          cover[texel * 4 + (channel & 3)] = charts[index].values[from + kept[channel]]
        }
      }
    }
  })
  return { placements, cover, coverSize: size }
}
