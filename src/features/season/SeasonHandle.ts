import { validate } from '../../core/description/fields'
import { DEFAULT_SEASON, seasonSchema } from './seasonSettings'

/** Changes the season from `useFrame`, with no React render. A value lasts until its prop changes. */
export interface SeasonHandle {
  /** Any number of months can be assigned. It wraps round, so that 13 is January again. */
  month: number
  snow: number
}

export function createSeasonHandle(requestFrame: () => void): SeasonHandle {
  const settings = { ...DEFAULT_SEASON }
  // The schema allocates, so it runs only to produce the error's message.
  const refuse = (name: string, value: unknown) => validate(seasonSchema, { [name]: value ?? NaN }, "<Season>'s ref")
  return {
    get month() {
      return settings.month
    },
    set month(month) {
      if (!Number.isFinite(month)) refuse('month', month)
      const wrapped = month >= 1 && month < 13 ? month : 1 + ((((month - 1) % 12) + 12) % 12)
      if (settings.month === wrapped) return
      settings.month = wrapped
      requestFrame()
    },
    get snow() {
      return settings.snow
    },
    set snow(snow) {
      if (!(typeof snow === 'number' && snow >= 0 && snow <= 1)) refuse('snow', snow)
      if (settings.snow === snow) return
      settings.snow = snow
      requestFrame()
    },
  }
}
