import type { HeightmapEncoding } from '../../core/description/groundTypes'
import type { Heightmap } from '../../core/raster'
import type { Survey } from '../decoding/DecodeJob'
import { FormatError } from '../FormatError'
import { guessEncoding, METRES_FROM_RGB } from './rgbEncodings'

function firstChannel({ data, width, height, channels, full }: Survey): Float32Array {
  if (data instanceof Float32Array && channels === 1 && full === 1) return data
  const values = new Float32Array(width * height)
  for (let index = 0; index < values.length; index++) values[index] = data[index * channels] / full
  return values
}

export function toHeightmap(survey: Survey, encoding: HeightmapEncoding | undefined): Heightmap {
  const { data: pixels, width, height, channels, full, size } = survey
  const shape = { width, height, ...(size && { size }) }
  const isByteColour = channels >= 3 && full === 255

  const guess = isByteColour && encoding !== 'grey' ? guessEncoding(survey) : undefined
  if (guess && guess !== encoding) {
    const looks = `its colours look like ${guess === 'terrarium' ? 'Terrarium' : 'Terrain-RGB'} elevation`
    if (encoding) throw new FormatError(`${looks}, not "${encoding}"`, `Set encoding="${guess}"`)
    throw new FormatError(looks, `Set encoding="${guess}", or encoding="grey" if its red channel is the height`)
  }
  if (encoding === undefined || encoding === 'grey') {
    return { ...shape, data: firstChannel(survey), unit: survey.isMetres ? 'metres' : 'fraction' }
  }

  if (!isByteColour) {
    const depth = survey.isMetres ? 'elevation in' : `${Math.log2(full + 1)}-bit`
    throw new FormatError(
      `the encoding "${encoding}" needs 8-bit colour, and this image is ${depth} ${channels < 3 ? 'grey' : 'colour'}`,
      survey.isMetres ? 'Leave the encoding out' : 'Leave the encoding out and give a heightRange',
    )
  }
  const toMetres = METRES_FROM_RGB[encoding]
  const data = new Float32Array(width * height)
  for (let index = 0, red = 0; index < data.length; index++, red += channels) {
    data[index] = toMetres((pixels[red] << 16) | (pixels[red + 1] << 8) | pixels[red + 2])
  }
  return { ...shape, data, unit: 'metres' }
}
