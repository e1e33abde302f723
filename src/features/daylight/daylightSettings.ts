import { between, flag, optionalFields } from '../../core/description/fields'

export const DEFAULT_DAYLIGHT = {
  hour: 9,
  cloudiness: 0.35,
  haze: 0.3,
  latitude: 45,
  north: 0,
  shadows: true,
  shadowDistance: 120,
  sky: true,
}

export type DaylightSettings = typeof DEFAULT_DAYLIGHT

export const daylightSchema = optionalFields({
  hour: between(0, 24, 'hours'),
  cloudiness: between(0, 1),
  haze: between(0, 1),
  latitude: between(-90, 90, 'degrees'),
  north: between(-360, 360, 'degrees'),
  shadows: flag,
  shadowDistance: between(1, 5000, 'metres'),
  sky: flag,
})
