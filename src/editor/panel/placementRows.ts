import { speciesOf, withDefaults } from '../../core/description/defaults'
import type { Facing, PlantDescription } from '../../core/description/types'
import { DEFAULT_CLUSTERS, DEFAULT_STANDS } from '../../core/plan/planPopulation'
import { flag, number, numberPair, propsChoice, type Rows, type SliderRange, type Subject } from './controls'
import { ruleRows } from './ruleRows'

function techniqueOf(plant: PlantDescription): string {
  const { population } = withDefaults(plant)
  return typeof population === 'function' ? 'function' : population.technique
}

export function populationRows(subject: Subject<PlantDescription>): Rows {
  const { props: plant, original, set } = subject
  const { population, density, threshold, minSpacing } = withDefaults(plant)
  const technique = techniqueOf(plant)
  const own = {
    ...DEFAULT_CLUSTERS,
    ...DEFAULT_STANDS,
    ...speciesOf(plant)?.defaults.population,
    ...population,
  } as Record<string, number>
  const setFields = (fields: object) => set({ population: { ...population, ...fields } })
  const field = (label: string, key: string, range: SliderRange, fallback = 0) =>
    number(label, own[key] ?? fallback, range, (next) => setFields({ [key]: next }))
  const radii = numberPair(['r min (m)', 'r max (m)'], [own.minClusterRadius, own.maxClusterRadius], [0, 20], (span) =>
    setFields({ minClusterRadius: span[0], maxClusterRadius: span[1] }),
  )
  const peak = 4 * Math.max(Math.abs(own.base), Math.abs(own.amplitude), 0.1)
  const isCluster = technique === 'cluster'
  // The default population depends on the type, which the panel may have changed.
  const asGiven = { ...subject, original: { ...plant, population: original.population } }
  return [
    propsChoice('technique', asGiven, techniqueOf, {
      grid: { population: { technique: 'grid' } },
      cluster: { population: { technique: 'cluster' } },
      stands: { population: { technique: 'stands' } },
      noise: { population: { technique: 'noise', base: -density / 2, amplitude: 1.5 * density, frequency: 0.1 } },
    }),
    technique === 'grid' && field('jitter', 'jitter', [0, 1], own.spacing === undefined ? 1 : 0),
    technique === 'grid' && field('row angle', 'angle', [-180, 180]),
    technique === 'along' && field('step (m)', 'spacing', [0.1, 30]),
    technique === 'along' && !Array.isArray(own.offset) && field('offset (m)', 'offset', [-10, 10]),
    ...radii.map((row) => isCluster && row),
    isCluster && field('distance', 'clusterDistance', [1, 100]),
    isCluster && field('falloff', 'falloff', [0, 1]),
    technique === 'stands' && field('stand cover', 'cover', [0, 1]),
    technique === 'stands' && field('stand size', 'size', [10, 1000]),
    technique === 'noise' && field('base', 'base', [-peak, peak]),
    technique === 'noise' && field('amplitude', 'amplitude', [0, peak]),
    technique === 'noise' && field('frequency', 'frequency', [0, 2]),
    number('spacing', minSpacing, [0, 10], (next) => set({ minSpacing: next })),
    number('threshold', threshold, [0, 1], (next) => set({ threshold: next })),
    flag('has a rule', plant.rule !== undefined, (isOn) => set({ rule: isOn ? (original.rule ?? {}) : undefined })),
    ...ruleRows(subject, 'rule '),
  ]
}

export function facingRows(subject: Subject<PlantDescription>): Rows {
  const { props: plant, original, set } = subject
  const { facing, tilt = facing.type === 'ground' ? 0 : 1 } = withDefaults(plant)
  const isWall = facing.type === 'wall'
  const { minSlope = isWall ? 60 : 0, maxSlope = isWall ? 120 : 60, softness = 3 } = facing
  const setFields = (fields: Partial<Facing>) => set({ facing: { ...facing, ...fields } })
  const [minRow, maxRow] = numberPair(['min slope', 'max slope'], [minSlope, maxSlope], [0, 180], (span) =>
    setFields({ minSlope: isWall ? span[0] : undefined, maxSlope: span[1] }),
  )
  const asGiven = { ...subject, original: { ...plant, facing: original.facing } }
  const facings = Object.fromEntries(['ground', 'wall', 'ceiling'].map((type) => [type, { facing: { type } }]))
  return [
    propsChoice('grows on', asGiven, (props) => withDefaults(props).facing.type, facings),
    isWall && minRow,
    maxRow,
    number('soft edge', softness, [0, 180], (next) => setFields({ softness: next })),
    number('tilt', tilt, [0, 1], (next) => set({ tilt: next })),
  ]
}
