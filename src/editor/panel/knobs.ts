import { withDefaults } from '../../core/description/defaults'
import { MAX_DENSITY } from '../../core/description/plantSchema'
import type { NoisePopulation, PlantDescription } from '../../core/description/types'
import { DEFAULT_WIND, type WindProps } from '../../engine/environment/WindState'

/** One number that an editor can turn. */
export interface Knob {
  key: string
  label: string
  value: number
  min: number
  /** The top of a range that suits the present value. */
  max: number
  step?: number
  /** The props that give it another value. */
  propsFor(value: number): object
}

const HEADROOM = 4
const MAX_FADE_DISTANCE = 20_000
const DEGREES = 180 / Math.PI
/** Noise scaled to nothing could not be scaled back. */
const LEAST_NOISE_PEAK = 1e-4

function prop(key: string, label: string, value: number, max: number, step?: number): Knob {
  return { key, label, value, min: 0, max, step, propsFor: (next) => ({ [key]: next }) }
}

function densityKnob(density: number): Knob {
  return prop('density', 'density', density, Math.min(MAX_DENSITY, density * HEADROOM || 100))
}

/** Noise has no `density`, so the knob is its peak and scales the whole of it. */
function noiseKnobs(population: NoisePopulation): Knob[] {
  const { base, amplitude, maxDensity } = population
  const peak = Math.min(base + Math.max(amplitude, 0), maxDensity ?? Infinity)
  if (peak <= 0) return []
  const knob = densityKnob(peak)
  const largest = Math.max(Math.abs(base), Math.abs(amplitude), maxDensity ?? 0)
  const propsFor = (next: number) => {
    const factor = Math.min(Math.max(next, LEAST_NOISE_PEAK) / peak, MAX_DENSITY / largest)
    const scaled = { base: base * factor, amplitude: amplitude * factor, maxDensity: maxDensity && maxDensity * factor }
    return { population: { ...population, ...scaled } }
  }
  return [{ ...knob, propsFor }]
}

export function plantKnobs(plant: PlantDescription): Knob[] {
  const { density, population, fadeDistance } = withDefaults(plant)
  const reach = Math.min(MAX_FADE_DISTANCE, Math.max(fadeDistance * HEADROOM, 100))
  const fade = prop('fadeDistance', 'fade (m)', fadeDistance, reach, 1)
  if (typeof population === 'function') return [densityKnob(density), fade]
  if (population.technique === 'noise') return [...noiseKnobs(population), fade]
  // Surveyed points and rows of a given spacing have no density to turn.
  if (population.technique === 'points' || ('spacing' in population && population.spacing)) return [fade]
  return [densityKnob(density), fade]
}

export function windKnobs(wind: WindProps): Knob[] {
  const { strength, gusts, speed, direction } = { ...DEFAULT_WIND, ...wind }
  const heading = Math.round(Math.atan2(direction[1], direction[0]) * DEGREES)
  const turn = (next: number) => ({ direction: [Math.cos(next / DEGREES), Math.sin(next / DEGREES)] })
  return [
    prop('strength', 'strength', strength, Math.max(2, strength), 0.01),
    { key: 'direction', label: 'direction', value: heading, min: -180, max: 180, step: 1, propsFor: turn },
    prop('gusts', 'gusts', gusts, 1, 0.01),
    prop('speed', 'speed', speed, Math.max(20, speed), 0.1),
  ]
}
