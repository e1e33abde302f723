import type { Vector3 } from 'three'
import { validate } from '../../core/description/fields'
import type { DaylightRig } from './DaylightRig'
import { daylightSchema } from './daylightSettings'

/** Changes the light from `useFrame`, with no React render. A value lasts until its prop changes. */
export interface DaylightHandle {
  /** Any number of hours can be assigned. It wraps round to 0..24. */
  hour: number
  cloudiness: number
  haze: number
  /** The unit vector toward the sun, in world space. It points below the horizon at night. */
  readonly sunDirection: Readonly<Vector3>
}

export function createDaylightHandle(rig: DaylightRig, requestFrame: () => void): DaylightHandle {
  const { settings } = rig
  function assign(name: 'hour' | 'cloudiness' | 'haze', value: number, max: number): void {
    // The schema allocates, so it runs only to produce the error's message.
    if (!(typeof value === 'number' && value >= 0 && value <= max))
      validate(daylightSchema, { [name]: value ?? NaN }, "<Daylight>'s ref")
    if (settings[name] === value) return
    settings[name] = value
    rig.applySettings()
    requestFrame()
  }
  return {
    get hour() {
      return settings.hour
    },
    set hour(hour) {
      assign('hour', Number.isFinite(hour) ? hour - 24 * Math.floor(hour / 24) : hour, 24)
    },
    get cloudiness() {
      return settings.cloudiness
    },
    set cloudiness(cloudiness) {
      assign('cloudiness', cloudiness, 1)
    },
    get haze() {
      return settings.haze
    },
    set haze(haze) {
      assign('haze', haze, 1)
    },
    sunDirection: rig.state.toSun,
  }
}
