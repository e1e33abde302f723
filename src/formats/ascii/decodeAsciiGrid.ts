import { checkRasterSize } from '../checkRasterSize'
import type { DecodeJob, GeoRaster } from '../decoding/DecodeJob'
import { FormatError } from '../FormatError'
import type { Placement } from '../geo/groundSize'
import { gridRaster, type Grid } from './gridRaster'
import { forEachLine, parseNumber } from './words'

/** Esri's keywords, and then GRASS's. */
const KEYWORD =
  /^(?:(ncols|nrows|[xy]ll(?:corner|cent(?:er|re))|cellsize|d[xy]|nodata(?:_value)?)$|(north|south|east|west|rows|cols|null|type|multiplier):(.*))/i

type Header = Partial<Record<string, number>>

const badHeader = (problem: string) => new FormatError(`its header ${problem}`, 'Correct it, or export the grid again')

function shapeOf(header: Header, byteLength: number): { width: number; height: number } {
  const [width, height] = [header.ncols ?? header.cols, header.nrows ?? header.rows]
  const isCount = (value?: number): value is number => Number.isInteger(value) && value! > 0
  if (!isCount(width) || !isCount(height)) throw badHeader('needs ncols and nrows, as whole numbers above 0')
  checkRasterSize(width, height)
  // Each value takes at least a digit and a space.
  if (width * height * 2 > byteLength) throw wrongCount('too few', width, height)
  return { width, height }
}

function wrongCount(found: string, width: number, height: number): FormatError {
  const cause = `it has ${found} values, and its header promises ${width} × ${height} = ${width * height}`
  return new FormatError(cause, 'Check that the file is whole, and that its ncols and nrows are right')
}

function placementOf(header: Header, width: number, height: number): Placement {
  const { north = NaN, south = NaN, east = NaN, west = NaN } = header
  const stepX = header.dx ?? header.cellsize ?? (east - west) / width
  const stepY = header.dy ?? header.cellsize ?? (north - south) / height
  if (!(stepX > 0 && stepY > 0)) throw badHeader('needs a cellsize above 0')
  const edge = (axis: string, step: number) =>
    header[`${axis}llcorner`] ?? (header[`${axis}llcenter`] ?? header[`${axis}llcentre`] ?? 0) - step / 2
  const [left, bottom] = [header.west ?? edge('x', stepX), header.south ?? edge('y', stepY)]
  return { stepX, stepY, middleX: left + (stepX * width) / 2, middleY: bottom + (stepY * height) / 2 }
}

/** An Esri or GRASS ASCII grid: lines of a keyword and its value, and then the heights in rows from the north. */
export function decodeAsciiGrid({ bytes, projection }: DecodeJob): GeoRaster {
  const header: Header = {}
  let grid: Grid | undefined
  let count = 0
  forEachLine(bytes, (words, line) => {
    const [, esri, grass, joined] = (!grid && KEYWORD.exec(words[0])) || []
    const keyword = (esri ?? grass)?.toLowerCase()
    if (keyword) {
      if (keyword !== 'type') header[keyword] = parseNumber(joined || words.slice(1).join(' '), line)
      return
    }
    if (!grid) {
      parseNumber(words[0], line)
      const shape = shapeOf(header, bytes.length)
      grid = { ...shape, data: new Float32Array(shape.width * shape.height) }
    }
    const noData = Math.fround(header.nodata_value ?? header.nodata ?? header.null ?? NaN)
    const { multiplier = 1 } = header
    for (const word of words) {
      const value = parseNumber(word, line)
      grid.data[count++] = Math.fround(value) === noData ? NaN : value * multiplier
    }
  })
  const { width, height } = grid ?? shapeOf(header, Infinity)
  if (!grid || count !== width * height) throw wrongCount(String(count), width, height)

  return gridRaster(grid, placementOf(header, width, height), projection)
}
