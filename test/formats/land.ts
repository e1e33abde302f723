/** Samples in rows, from a function of column and row. */
export const grid = (width, height, at) =>
  Array.from({ length: width * height }, (_, index) => at(index % width, Math.floor(index / width)))

/** Whole metres of rolling land, between 400 and 2,000 on small maps. */
export const land = (width, height) =>
  grid(width, height, (x, y) => Math.round(900 + 300 * Math.sin(x / 9) + 200 * Math.cos(y / 13) + x / 2))

export const RGB_OF = {
  'terrain-rgb': (metres) => bytesOf(Math.round((metres + 10_000) * 10)),
  terrarium: (metres) => bytesOf(Math.round((metres + 32_768) * 256)),
}
const bytesOf = (value) => [value >> 16, (value >> 8) & 255, value & 255]

export function largestGap(a, b) {
  if (a.length !== b.length) return Infinity
  let gap = 0
  for (let at = 0; at < a.length; at++) gap = Math.max(gap, Math.abs(a[at] - b[at]))
  return gap
}
