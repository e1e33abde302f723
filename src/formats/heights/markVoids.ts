/** Float files mark missing data with values beyond this, so those are not heights. */
export const LARGEST_VALUE = 1e30
/** The usual no-data values. Many tools write them and do not declare them. */
const NO_DATA_VALUES = [-9999, -32767, -32768, -99999, -999999, 32767, 65535]
const SMALLEST_NO_DATA = 9999
const SMALLEST_GAP = 1000

/**
 * Marks voids, the samples that have no data, as NaN. A usual no-data value counts only if it lies far from all other
 * samples, since a real height would not.
 */
export function markVoids(data: Float32Array): Float32Array {
  let [lowest, highest] = [Infinity, -Infinity]
  let hasNoData = false
  for (let index = 0; index < data.length; index++) {
    const value = data[index]
    if (!(Math.abs(value) < LARGEST_VALUE)) data[index] = NaN
    else if (Math.abs(value) >= SMALLEST_NO_DATA && NO_DATA_VALUES.includes(value)) hasNoData = true
    else {
      lowest = Math.min(lowest, value)
      highest = Math.max(highest, value)
    }
  }
  if (!hasNoData) return data
  const gap = Math.max(SMALLEST_GAP, (highest - lowest) / 4)
  // A black-and-white image may use a no-data value such as 65535 as its white, so that is kept.
  const ceiling = highest > lowest ? Math.abs(highest) * 2 + gap : Infinity
  for (let index = 0; index < data.length; index++) {
    if ((data[index] < lowest - gap && data[index] < 0) || data[index] > ceiling) data[index] = NaN
  }
  return data
}
