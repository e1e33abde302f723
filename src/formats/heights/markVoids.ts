/** Values beyond this are the no-data marks of float files, not heights. */
export const LARGEST_VALUE = 1e30
/** The usual no-data values. Many tools write them and do not declare them. */
const MARKS = [-9999, -32767, -32768, -99999, -999999, 32767, 65535]
const SMALLEST_MARK = 9999
const SMALLEST_GAP = 1000

/** Turns the usual no-data values into NaN where they lie far from all other samples, as a real height would not. */
export function markVoids(data: Float32Array): Float32Array {
  let [lowest, highest] = [Infinity, -Infinity]
  let hasMarks = false
  for (let index = 0; index < data.length; index++) {
    const value = data[index]
    if (!(Math.abs(value) < LARGEST_VALUE)) data[index] = NaN
    else if (Math.abs(value) >= SMALLEST_MARK && MARKS.includes(value)) hasMarks = true
    else {
      lowest = Math.min(lowest, value)
      highest = Math.max(highest, value)
    }
  }
  if (!hasMarks) return data
  const gap = Math.max(SMALLEST_GAP, (highest - lowest) / 4)
  // A black-and-white image may use a no-data value such as 65535 as its white, so that is kept.
  const ceiling = highest > lowest ? Math.abs(highest) * 2 + gap : Infinity
  for (let index = 0; index < data.length; index++) {
    if ((data[index] < lowest - gap && data[index] < 0) || data[index] > ceiling) data[index] = NaN
  }
  return data
}
