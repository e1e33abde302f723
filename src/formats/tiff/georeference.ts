import type { GeoTIFFImage } from 'geotiff'
import { EARTH_RADIUS } from '../../core/ground/mercator'
import { FormatError } from '../FormatError'
import { metresOfDegrees, roundedSize } from '../heights/metresOfDegrees'

const GEOGRAPHIC = 2
const [TOP_LEFT, BOTTOM_LEFT] = [1, 4]
const WEB_MERCATOR = [3857, 3785, 900913]
const FOOT = 0.3048
const SURVEY_FOOT = 1200 / 3937
/** By EPSG unit code, and by the names that GDAL gives a band's unit. */
const METRES_PER_UNIT = new Map<unknown, number>([
  [9002, FOOT],
  [9003, SURVEY_FOOT],
  [9036, 1000],
  ['ft', FOOT],
  ['foot', FOOT],
  ['feet', FOOT],
  ['us survey foot', SURVEY_FOOT],
])

/** Newer files give only the code of their system, but its name tells the unit: 'NAVD88 height (ftUS)'. */
function unitInName(name = ''): number {
  return name.includes('(ftUS)') ? SURVEY_FOOT : name.includes('(ft)') ? FOOT : 1
}

export interface Georeference {
  /** Metres between the outer samples, where the file says. */
  size?: [number, number]
  isSouthUp: boolean
  /** Metres are `offset + scale ×` the stored value. */
  scale: number
  offset: number
}

/** The map units that one column and one row span, and the northing of the picture's middle. */
async function pixelSteps(image: GeoTIFFImage) {
  const directory = image.getFileDirectory()
  const [width, height] = [image.getWidth(), image.getHeight()]
  const matrix = await directory.loadValue('ModelTransformation')
  if (matrix) {
    const middle = matrix[7] + (matrix[4] * width + matrix[5] * height) / 2
    const [stepX, stepY] = [Math.hypot(matrix[0], matrix[4]), Math.hypot(matrix[1], matrix[5])]
    return { stepX, stepY, middle, isSouthUp: matrix[0] * matrix[5] - matrix[1] * matrix[4] > 0 }
  }
  const scale = await directory.loadValue('ModelPixelScale')
  const tie = (await directory.loadValue('ModelTiepoint')) ?? [0, 0, 0, 0, 0, 0]
  if (!scale) return undefined
  const middle = tie[4] - (height / 2 - tie[1]) * scale[1]
  return { stepX: Math.abs(scale[0]), stepY: Math.abs(scale[1]), middle, isSouthUp: scale[1] < 0 }
}

/** For a picture that is on no map. */
async function startsAtBottom(image: GeoTIFFImage): Promise<boolean> {
  const orientation = Number(await image.getFileDirectory().loadValue('Orientation')) || TOP_LEFT
  if (orientation === TOP_LEFT || orientation === BOTTOM_LEFT) return orientation === BOTTOM_LEFT
  throw new FormatError(`it is stored turned or mirrored (orientation ${orientation})`, 'Export it upright')
}

export async function georeference(image: GeoTIFFImage): Promise<Georeference> {
  const keys = image.getGeoKeys() ?? {}
  const band = (await image.getGDALMetadata(0)) ?? {}
  const [mapName, heightName] = String(keys.GTCitationGeoKey).split(' + ')
  const unit =
    METRES_PER_UNIT.get(keys.VerticalUnitsGeoKey ?? String(band.UNITTYPE).toLowerCase()) ?? unitInName(heightName)
  const heights = { scale: Number(band.SCALE ?? 1) * unit, offset: Number(band.OFFSET ?? 0) * unit }

  const steps = await pixelSteps(image)
  if (!steps) return { ...heights, isSouthUp: await startsAtBottom(image) }
  const wide = steps.stepX * (image.getWidth() - 1)
  const tall = steps.stepY * (image.getHeight() - 1)
  // Web Mercator's metres are true on the equator only.
  const metres = WEB_MERCATOR.includes(keys.ProjectedCSTypeGeoKey)
    ? 1 / Math.cosh(steps.middle / EARTH_RADIUS)
    : (METRES_PER_UNIT.get(keys.ProjLinearUnitsGeoKey) ?? unitInName(mapName))
  const size =
    keys.GTModelTypeGeoKey === GEOGRAPHIC
      ? metresOfDegrees(wide, tall, steps.middle)
      : roundedSize(wide * metres, tall * metres)
  const isUsable = size.every((side) => side > 0 && side < Infinity)
  return { ...heights, size: isUsable ? size : undefined, isSouthUp: steps.isSouthUp }
}
