import { mix } from '../../core/scalar'

/**
 * Fills each NaN that has samples on all four sides, from the straight lines between them along its row and its column.
 * The shorter line weighs more. An even slope comes back exactly. `onFill` gets the index of each.
 */
export function bridgeVoids(data: Float32Array, width: number, onFill: (index: number) => void): void {
  const height = data.length / width
  // For each column, the rows of the nearest original samples.
  const above = new Int32Array(width).fill(-1)
  const below = new Int32Array(width)
  for (let row = 0, start = 0; row < height; row++, start += width) {
    for (let column = 0, left = -1, right = 0; column < width; column++) {
      if (!Number.isNaN(data[start + column])) {
        left = column
        above[column] = row
        continue
      }
      while (right < width && (right <= column || Number.isNaN(data[start + right]))) right++
      const top = above[column]
      let bottom = below[column]
      while (bottom < height && (bottom <= row || Number.isNaN(data[bottom * width + column]))) bottom++
      below[column] = bottom
      if (left < 0 || top < 0 || right === width || bottom === height) continue

      const [across, down] = [right - left, bottom - top]
      const alongRow = mix(data[start + left], data[start + right], (column - left) / across)
      const alongColumn = mix(data[top * width + column], data[bottom * width + column], (row - top) / down)
      data[start + column] = mix(alongRow, alongColumn, across / (across + down))
      onFill(start + column)
    }
  }
}
