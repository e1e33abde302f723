import { Uniform } from 'three'
import { StorageArray } from '../../../../backends/webgpu/compute/StorageArray'
import type { TileSelector } from './TileSelector'

/**
 * What the kernels know of a plan and of its plants' props. A group is one level of one variant of a `<Foliage>`. The
 * rows are, in order:
 *
 * - one for each group: its first part, its parts, its variant's levels, and its layer;
 * - one for each draw: its first part, or 0;
 * - one for each tint of each layer;
 * - two for each part: its colour and whether it is wood; then its first vertex, its vertices, its group, and the
 *   draw's next part, or 0.
 */
export class PlanTable {
  readonly rows = new StorageArray('vec4', 4)
  readonly uniforms = {
    groupCount: new Uniform(0),
    drawCount: new Uniform(0),
    planRows: new Uniform(0),
    /** Twice the most groups that a layer has: each has its plants in view, and those that only cast shadows. */
    countsPerPage: new Uniform(0),
  }
  /** The first of each layer's rows of groups, and of tints. */
  firstGroups: number[] = []
  firstTints: number[] = []

  write(selectors: readonly TileSelector[], drawCount: number): void {
    const { uniforms } = this
    const rows: number[][] = []
    const append = (count: number) => {
      for (let row = 0; row < count; row++) rows.push([0, 0, 0, 0])
      return rows.length - count
    }
    const groupCounts = selectors.map(({ targets, levels }) => targets.length * levels)
    this.firstGroups = groupCounts.map(append)
    const firstDraw = append(drawCount)
    this.firstTints = selectors.map(
      ({ layer: { tints } }) => rows.push(...tints.map(({ r, g, b }) => [r, g, b, 0])) - tints.length,
    )
    selectors.forEach(({ targets, levels }, layer) => {
      for (let index = 0; index < groupCounts[layer]; index++) {
        const group = this.firstGroups[layer] + index
        const variant = targets[Math.floor(index / levels)]
        const parts = variant[index % levels]?.filter(({ corners }) => corners > 0) ?? []
        rows[group] = [rows.length, parts.length, variant.length, layer]
        for (const { color, isWood, first, corners, draw } of parts) {
          const [next] = rows[firstDraw + draw]
          rows[firstDraw + draw][0] = rows.length
          rows.push([color.r, color.g, color.b, Number(isWood)], [first, corners, group, next])
        }
      }
    })
    uniforms.groupCount.value = firstDraw
    uniforms.drawCount.value = drawCount
    uniforms.planRows.value = rows.length
    uniforms.countsPerPage.value = 2 * Math.max(0, ...groupCounts)
    this.rows.reserve(rows.length)
    this.rows.array.set(rows.flat())
    this.rows.upload(0, rows.length)
  }
}
