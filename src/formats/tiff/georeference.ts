import type { GeoTIFFImage } from 'geotiff'
import { FormatError } from '../FormatError'
import type { CoordinateSystem, Placement } from '../geo/groundSize'
import { metresInNamedUnit } from '../heights/units'
import { coordinateSystem } from './coordinateSystem'

const [TOP_LEFT, BOTTOM_LEFT] = [1, 4]
/** What tools write for a band that has no unit. */
const NO_UNIT = /^(|unknown|unspecified|undefined|none|n\/?a|1|elevation|height)$/i

export interface Georeference {
  /** Undefined for a picture that is not georeferenced. */
  place?: Placement
  system: CoordinateSystem
  isSouthUp: boolean
  /** A height, in the file's unit, is `offset + scale ×` the stored value. */
  scale: number
  offset: number
  /** The metres in that unit, if the file states one. */
  metresPerUnit?: number
  /** The band's unit, if it is no known length. */
  unknownUnit?: string
}

async function placement(image: GeoTIFFImage): Promise<(Placement & { isSouthUp: boolean }) | undefined> {
  const directory = image.getFileDirectory()
  const [width, height] = [image.getWidth(), image.getHeight()]
  const matrix = await directory.loadValue('ModelTransformation')
  if (matrix) {
    return {
      stepX: Math.hypot(matrix[0], matrix[4]),
      stepY: Math.hypot(matrix[1], matrix[5]),
      middleX: matrix[3] + (matrix[0] * width + matrix[1] * height) / 2,
      middleY: matrix[7] + (matrix[4] * width + matrix[5] * height) / 2,
      isSouthUp: matrix[0] * matrix[5] - matrix[1] * matrix[4] > 0,
    }
  }
  const scale = await directory.loadValue('ModelPixelScale')
  const tie = (await directory.loadValue('ModelTiepoint')) ?? [0, 0, 0, 0, 0, 0]
  if (!scale) return undefined
  return {
    stepX: Math.abs(scale[0]),
    stepY: Math.abs(scale[1]),
    middleX: tie[3] + (width / 2 - tie[0]) * scale[0],
    middleY: tie[4] - (height / 2 - tie[1]) * scale[1],
    isSouthUp: scale[1] < 0,
  }
}

/** Reads the Orientation tag, which decides the order of the rows in a picture that is not georeferenced. */
async function startsAtBottom(image: GeoTIFFImage): Promise<boolean> {
  const orientation = Number(await image.getFileDirectory().loadValue('Orientation')) || TOP_LEFT
  if (orientation === TOP_LEFT || orientation === BOTTOM_LEFT) return orientation === BOTTOM_LEFT
  throw new FormatError(`it is stored turned or mirrored (orientation ${orientation})`, 'Export it upright')
}

/** A file with a vertical system keeps its band's scale and offset in the Z of its pixel scale and tie point. */
async function verticalTransform(image: GeoTIFFImage): Promise<{ scale: number; offset: number }> {
  const directory = image.getFileDirectory()
  const scale = image.getGeoKeys()?.VerticalCSTypeGeoKey && (await directory.loadValue('ModelPixelScale'))?.[2]
  const tie = await directory.loadValue('ModelTiepoint')
  return scale && tie ? { scale, offset: tie[5] - tie[2] * scale } : { scale: 1, offset: 0 }
}

export async function georeference(image: GeoTIFFImage, projection?: string): Promise<Georeference> {
  const system = coordinateSystem(image.getGeoKeys() ?? {}, projection)
  const band = (await image.getGDALMetadata(0)) ?? {}
  const unitName = String(band.UNITTYPE ?? band.units ?? '').trim()
  const metresPerUnit = metresInNamedUnit(unitName) ?? system.metresPerHeightUnit
  const heights =
    'SCALE' in band || 'OFFSET' in band
      ? { scale: Number(band.SCALE ?? 1), offset: Number(band.OFFSET ?? 0) }
      : await verticalTransform(image)
  const place = await placement(image)
  const isSouthUp = place?.isSouthUp ?? (await startsAtBottom(image))
  const unknownUnit = metresPerUnit || NO_UNIT.test(unitName) ? undefined : unitName
  return { ...heights, place, system, isSouthUp, metresPerUnit, unknownUnit }
}
