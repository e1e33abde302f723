import type { DecodedHeightmap } from '../../core/raster'
import type { DecodeOptions, GeoRaster } from '../decoding/DecodeJob'
import { FormatError } from '../FormatError'
import { markVoids } from './markVoids'
import { guessEncoding, METRES_FROM_RGB, rgbAt } from './rgbEncodings'
import { metresIn } from './units'

function firstChannel({ data, width, height, channels }: GeoRaster, factor: number, divisor: number): Float32Array {
  const values = data instanceof Float32Array && channels === 1 ? data : new Float32Array(width * height)
  for (let index = 0; index < values.length; index++) values[index] = (data[index * channels] * factor) / divisor
  return values
}

/** One height for each pixel, with NaN for voids. It may overwrite the raster's data. */
export function toHeightmap(raster: GeoRaster, { encoding, heightUnit }: DecodeOptions): DecodedHeightmap {
  const { data: pixels, width, height, channels, full, size, unitError } = raster
  const shape = { width, height, ...(size && { size }) }
  const isByteColour = channels >= 3 && full === 255
  const statedUnit = heightUnit === undefined ? undefined : metresIn(heightUnit)

  const guess = isByteColour && encoding !== 'grey' ? guessEncoding(raster) : undefined
  if (guess && guess !== encoding) {
    const looks = `its colours look like ${guess === 'terrarium' ? 'Terrarium' : 'Terrain-RGB'} elevation`
    if (encoding) throw new FormatError(`${looks}, not "${encoding}"`, `Set encoding="${guess}"`)
    throw new FormatError(looks, `Set encoding="${guess}", or encoding="grey" if its red channel is the height`)
  }
  if (encoding === undefined || encoding === 'grey') {
    const unit = statedUnit ?? raster.metresPerUnit
    const data = unit ? firstChannel(raster, unit, 1) : firstChannel(raster, 1, full)
    const heightmap: DecodedHeightmap = { ...shape, data, unit: unit ? 'metres' : 'fraction' }
    if (unitError && !statedUnit) heightmap.rangeError = `${unitError}. Give its heightRange, or its heightUnit.`
    return heightmap
  }

  if (!isByteColour) {
    const depth = raster.metresPerUnit ? 'elevation in' : `${Math.log2(full + 1)}-bit`
    throw new FormatError(
      `the encoding "${encoding}" needs 8-bit colour, and this image is ${depth} ${channels < 3 ? 'grey' : 'colour'}`,
      raster.metresPerUnit ? 'Leave the encoding out' : 'Leave the encoding out and give a heightRange',
    )
  }
  const toMetres = METRES_FROM_RGB[encoding]
  const data = new Float32Array(width * height)
  for (let index = 0; index < data.length; index++) data[index] = toMetres(rgbAt(pixels, index * channels))
  // Encoders pass the no-data value of their source through like any height.
  markVoids(data)
  if (statedUnit) for (let index = 0; index < data.length; index++) data[index] *= statedUnit
  return { ...shape, data, unit: 'metres' }
}
