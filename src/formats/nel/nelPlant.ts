import { MAX_DENSITY, MAX_GRADIENT_COLORS } from '../../core/description/plantSchema'
import type { FoliageProps, NoisePopulation, NoiseValue, PlantDescription, Value } from '../../core/description/types'
import { mix, saturate } from '../../core/scalar'
import type { LayerImport } from '../vegetation/LayerImport'
import { stemOf } from '../vegetation/NameMap'
import { NEL_MODEL_SCALES, standInFor, type BuiltIn } from '../vegetation/standIns'
import { fitFacing } from './fitFacing'
import type { Vegetable } from './parseVegetables'

/** At this frequency, per metre, neighbouring plants already get unrelated values, so a higher one looks the same. */
const MAX_FREQUENCY = 1000
const METRES_PER_DIST_TYPE = 10

type Note = (text: string) => void

/** What all the plants of a set share. */
interface SetOptions {
  prefix: string
  map?: string | object
}

function scaled({ base, amplitude, frequency }: NoiseValue, factor = 1): NoiseValue {
  return {
    base: base * factor + 0,
    amplitude: amplitude * factor + 0,
    frequency: Math.min(Math.abs(frequency), MAX_FREQUENCY),
  }
}

const isZero = ({ base, amplitude }: NoiseValue) => base === 0 && amplitude === 0

/**
 * Turns a flat noise into a constant, which is cheaper. Outside 0..1 it stays a noise, since only a noise may exceed a
 * prop's range, as NeL's values can.
 */
function valueOf(noise: NoiseValue, factor = 1): Value {
  const value = scaled(noise, factor)
  return value.amplitude === 0 && value.base >= 0 && value.base <= 1 ? value.base : value
}

function population({ density, maxDensity }: Vegetable, gain: number, note: Note): NoisePopulation {
  const noise = scaled(density, gain)
  const cap = maxDensity < 0 ? Infinity : maxDensity * gain
  const isTooDense = Math.min(cap, noise.base + Math.max(0, noise.amplitude)) > MAX_DENSITY
  if (isTooDense) note(`is capped at ${MAX_DENSITY} plants per m², the highest density there is`)
  const isCapped = isTooDense || maxDensity >= 0
  return { technique: 'noise', ...noise, ...(isCapped && { maxDensity: Math.min(cap, MAX_DENSITY) }) }
}

function tint({ gradient: { at, colors } }: Vegetable, note: Note): FoliageProps['tint'] {
  if (colors.length === 0) return undefined
  if (colors.some(([, , , alpha]) => alpha !== 1)) note('has colours with an alpha, which is ignored')
  const length = Math.min(colors.length, MAX_GRADIENT_COLORS)
  if (length < colors.length) note(`has ${colors.length} colours, which are resampled to ${length}`)
  const gradient = Array.from({ length }, (_, index) => {
    const place = (index * (colors.length - 1)) / Math.max(1, length - 1)
    const [from, to] = [colors[Math.floor(place)], colors[Math.ceil(place)]]
    const bytes = [0, 1, 2].map((channel) => Math.round(255 * saturate(mix(from[channel], to[channel], place % 1))))
    return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`
  })
  return { gradient, at: valueOf(at) }
}

function standIn(shapeName: string, facing: string): BuiltIn {
  const named = standInFor([stemOf(shapeName)])
  if (named === 'vine' && facing !== 'ceiling') return 'leaves'
  return named ?? (facing === 'ground' ? 'grass' : 'moss')
}

export function nelPlant(record: Vegetable, { prefix, map }: SetOptions, importer: LayerImport): PlantDescription {
  const name = importer.uniqueName(prefix + (stemOf(record.shapeName.trim()) || 'plant'))
  const note: Note = (text) => importer.note(`"${name}" ${text}.`)
  const { facing, gain, error } = fitFacing(record.cosMiddle, record.invHalfRange)
  if (error > 0.01) {
    const percent = Math.round(error * 100)
    note(
      `has cosines from ${record.cosMin} to ${record.cosMax}, which facing follows to within ${percent}% of its density`,
    )
  }
  const { look, isStandIn } = importer.lookFor([record.shapeName || name], standIn(record.shapeName, facing.type))

  const { sxy, sz, rx, ry, rz } = record
  const isGrass = look.kind === 'grass'
  if (isGrass && !(isZero(rx) && isZero(ry))) note('is drawn as grass cards, which turn by Rz but not by Rx or Ry')
  const plant = {
    name,
    population: population(record, gain, note),
    facing,
    scale: isZero(sxy) && isZero(sz) ? 1 : { horizontal: valueOf(sxy), vertical: valueOf(sz) },
    // NeL has Z up, and three has Y up.
    rotation: isGrass ? valueOf(rz) : { x: valueOf(rx), y: valueOf(rz), z: valueOf(ry, -1) },
    // The built-in vine is modelled hanging down, so it must not be tilted to the ceiling's normal.
    tilt: 'type' in look && look.type === 'vine' ? 0 : 1,
    fadeDistance: METRES_PER_DIST_TYPE * (record.distType + 1),
    tint: tint(record, note),
    castShadow: false,
    ...(isGrass && { clumping: 0 }),
    ...(isStandIn && 'type' in look && { modelScale: NEL_MODEL_SCALES[look.type!] }),
    ...('shape' in look && { map }),
    ...look,
    wind: {
      bend: valueOf(record.bendFactor),
      phase: valueOf(record.bendPhase),
      frequency: record.bendFrequencyFactor,
      ...look.wind,
    },
  }
  return importer.validatePlant(plant as PlantDescription, `byte ${record.offset}`)
}
