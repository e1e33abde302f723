import { MAX_RASTER_SIDE } from '../../core/raster'
import { checkRasterSize } from '../checkRasterSize'
import type { DecodeJob, GeoRaster } from '../decoding/DecodeJob'
import { FormatError } from '../FormatError'
import { gridRaster } from './gridRaster'
import { forEachLine, parseNumber } from './words'

/** A point may lie this share of a cell off the grid, since coordinates are rounded when they are written. */
const LARGEST_OFFSET = 0.1
/** A grid may leave out its voids, but points that fill less than this share of it were never a grid. */
const SMALLEST_SHARE = 0.02

const notGrid = () => new FormatError('its points do not lie on a regular grid', 'Grid them to a GeoTIFF')

/** The names of the columns of x, y and the height. */
const COLUMN_NAMES = [/^(x|lon\w*|east\w*)\b/i, /^(y|lat\w*|north\w*)\b/i, /^(z|h|height|elev\w*|alt\w*|value)\b/i]

/** Commas separate the columns only if nothing else does. Otherwise they are decimal commas. */
function columnsOf(words: string[]): string[] {
  const text = words.join(' ').replaceAll('"', '')
  if (text.includes(';')) return text.split(/ ?; ?/)
  const isSpaced = words.length >= 3 && words.every((word) => /^[^,]+(,\d+)?$/.test(word))
  return text.split(isSpaced || !text.includes(',') ? ' ' : / ?, ?/)
}

function forEachPoint(bytes: Uint8Array, take: (x: number, y: number, z: number) => void): void {
  let hasStarted = false
  let order = [0, 1, 2]
  let count = 3
  forEachLine(bytes, (words, line) => {
    const columns = columnsOf(words)
    if (!columns.some(Boolean)) return
    // Titles, notes and column names may come before the points.
    if (!hasStarted && (words[0] === '#' || columns.filter((column) => /^[+-]?\.?\d/.test(column)).length < 2)) {
      const named = COLUMN_NAMES.map((name) => columns.findIndex((column) => name.test(column)))
      if (columns.length === 3 && named[2] < 0) named[2] = 3 - named[0] - named[1]
      if (!named.includes(-1)) [order, count] = [named, columns.length]
      return
    }
    hasStarted = true
    if (columns.length < count || columns.slice(count).some(Boolean)) {
      const remedy = 'Write x, y and the height on each line, or name those columns x, y and z'
      throw new FormatError(`line ${line} has ${columns.length} columns, not ${count}`, remedy)
    }
    const [x, y, z] = order.map((column) => (columns[column] ? parseNumber(columns[column], line) : NaN))
    if (!Number.isFinite(x + y)) throw new FormatError(`line ${line} has no position`, 'Correct it or remove it')
    take(x, y, z)
  })
  if (!hasStarted) throw new FormatError('it is text with no points in it', 'Write x, y and the height on each line')
}

/** Finds the evenly spaced axis that the coordinates lie on, or throws if there is none. */
function axisOf(coordinates: Set<number>) {
  const sorted = Float64Array.from(coordinates).sort()
  const gaps = sorted.subarray(1).map((value, at) => value - sorted[at])
  const smallest = Math.min(...gaps)
  const cells = gaps.reduce((sum, gap) => sum + Math.round(gap / smallest), 0)
  const [first, last] = [sorted[0], sorted.at(-1)!]
  const step = (last - first) / cells
  const indexOf = (value: number) => Math.round((value - first) / step)
  if (!sorted.every((value) => Math.abs((value - first) / step - indexOf(value)) < LARGEST_OFFSET)) throw notGrid()
  return { count: cells + 1, step, middle: (first + last) / 2, indexOf }
}

/** A grid written as one line of x, y and height for each sample, in any order. */
export function decodeXyzGrid({ bytes, projection }: DecodeJob): GeoRaster {
  const [xs, ys] = [new Set<number>(), new Set<number>()]
  let points = 0
  forEachPoint(bytes, (x, y) => {
    points++
    if (Math.max(xs.add(x).size, ys.add(y).size) <= MAX_RASTER_SIDE) return
    throw new FormatError(`its points lie on no grid of up to ${MAX_RASTER_SIDE} samples a side`, 'Grid or crop them')
  })
  const [east, north] = [axisOf(xs), axisOf(ys)]
  const [width, height] = [east.count, north.count]
  if (!(points >= width * height * SMALLEST_SHARE)) throw notGrid()
  checkRasterSize(width, height)

  const data = new Float32Array(width * height).fill(NaN)
  forEachPoint(bytes, (x, y, z) => {
    const index = (height - 1 - north.indexOf(y)) * width + east.indexOf(x)
    if (data[index] !== Math.fround(z) && !Number.isNaN(data[index]))
      throw new FormatError(`it has two heights at ${x}, ${y}`, 'Keep one of them')
    data[index] = z
  })
  const place = { stepX: east.step, stepY: north.step, middleX: east.middle, middleY: north.middle }
  return gridRaster({ data, width, height }, place, projection)
}
