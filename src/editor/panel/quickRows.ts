import { withDefaults } from '../../core/description/defaults'
import { MAX_DENSITY } from '../../core/description/plantSchema'
import type { FoliageProps, NoisePopulation, PlantDescription } from '../../core/description/types'
import { DEFAULT_WIND, type WindProps } from '../../engine/environment/WindState'
import { DEFAULT_DAYLIGHT, type DaylightSettings } from '../../features/daylight/daylightSettings'
import { DEFAULT_SEASON, type SeasonSettings } from '../../features/season/seasonSettings'
import { number, type Control, type Rows, type Subject } from './controls'

// The few rows that are always open: the daylight's, the season's, the wind's, and each plant's density and fade distance.

const MAX_FADE_DISTANCE = 20_000
const DEGREES = 180 / Math.PI

/**
 * Returns a slider's maximum, well above both the app's value and the default. Moving the slider does not change it.
 */
function sliderTop({ props, original }: Subject<PlantDescription>, prop: 'density' | 'fadeDistance'): number {
  return Math.max(4 * withDefaults(original)[prop], 2 * withDefaults({ ...props, [prop]: undefined })[prop])
}

const isNoise = (population: PlantDescription['population']): population is NoisePopulation =>
  typeof population === 'object' && population.technique === 'noise'

const peakOf = ({ base, amplitude, maxDensity = Infinity }: NoisePopulation) =>
  Math.max(0, Math.min(base + Math.max(amplitude, 0), maxDensity))

/** Noise has no `density`, so the row shows its peak and scales all of it. */
function noiseRow(subject: Subject<PlantDescription>, population: NoisePopulation): Control | false {
  const original = isNoise(subject.original.population) ? subject.original.population : undefined
  // Noise that was scaled by 0 could not be scaled back, so a density of 0 is stored as a limit of 0.
  const capped = original?.maxDensity ? { ...original, frequency: population.frequency } : undefined
  const shape = population.maxDensity === 0 ? (capped ?? { ...population, maxDensity: undefined }) : population
  const withPeak = (peak: number): NoisePopulation => {
    if (peak <= 0) return { ...population, maxDensity: peak }
    const factor = peak / peakOf(shape)
    const maxDensity = shape.maxDensity && Math.min(shape.maxDensity * factor, Math.max(peak, MAX_DENSITY))
    return { ...shape, base: shape.base * factor, amplitude: shape.amplitude * factor, maxDensity }
  }
  const top = Math.min(MAX_DENSITY, (original && 4 * peakOf(original)) || sliderTop(subject, 'density'))
  return (
    peakOf(shape) > 0 &&
    number('density', peakOf(population), [0, top], (peak) => subject.set({ population: withPeak(peak) }))
  )
}

function densityRow(subject: Subject<PlantDescription>): Control | false {
  const { density, population } = withDefaults(subject.props)
  if (isNoise(population)) return noiseRow(subject, population)
  // Surveyed points, and rows with a given spacing, set their own density.
  const isFixed =
    typeof population === 'object' &&
    (population.technique === 'points' || ('spacing' in population && population.spacing !== undefined))
  const top = Math.min(MAX_DENSITY, sliderTop(subject, 'density'))
  return !isFixed && number('density', density, [0, top], (next) => subject.set({ density: next }))
}

export function plantRows(subject: Subject<PlantDescription>): Rows {
  const { src, model, fadeDistance } = subject.props as FoliageProps
  const isOwnModel = Boolean(src ?? model)
  const top = Math.min(MAX_FADE_DISTANCE, Math.max(isOwnModel ? 2000 : 100, sliderTop(subject, 'fadeDistance')))
  const fade = number('fadeDistance', withDefaults(subject.props).fadeDistance, [0, top, 1], (next) =>
    subject.set({ fadeDistance: next }),
  )
  return [
    densityRow(subject),
    { ...fade, label: 'fade (m)', ...(isOwnModel && fadeDistance === undefined && { text: 'by its size' }) },
  ]
}

export function windRows({ props, set }: Subject<WindProps>): Rows {
  const { strength, gusts, speed, direction } = { ...DEFAULT_WIND, ...props }
  const heading = Number((Math.atan2(direction[1], direction[0]) * DEGREES).toFixed(12))
  return [
    number('strength', strength, [0, 2], (next) => set({ strength: next })),
    number('direction', heading, [-180, 180], (next) =>
      set({ direction: [Math.cos(next / DEGREES), Math.sin(next / DEGREES)] }),
    ),
    number('gusts', gusts, [0, 1], (next) => set({ gusts: next })),
    number('speed', speed, [0, 20], (next) => set({ speed: next })),
  ]
}

export function seasonRows({ props, set }: Subject<Partial<SeasonSettings>>): Rows {
  const { month, snow } = { ...DEFAULT_SEASON, ...props }
  return [
    number('month', month, [1, 12.95, 0.05], (next) => set({ month: next })),
    number('snow', snow, [0, 1], (next) => set({ snow: next })),
  ]
}

export function daylightRows({ props, set }: Subject<Partial<DaylightSettings>>): Rows {
  const { hour, cloudiness, haze } = { ...DEFAULT_DAYLIGHT, ...props }
  return [
    number('hour', hour, [0, 24, 0.05], (next) => set({ hour: next })),
    number('cloudiness', cloudiness, [0, 1], (next) => set({ cloudiness: next })),
    number('haze', haze, [0, 1], (next) => set({ haze: next })),
  ]
}
