import { speciesOf, withDefaults } from '../../core/description/defaults'
import type { Facing, PlantDescription } from '../../core/description/types'
import { DEFAULT_CLUSTERS } from '../../core/plan/planPlant'
import { spanOf } from '../../core/planting/traits'
import { choice, number, type Rows, type Setter } from './controls'

export function populationRows(plant: PlantDescription, set: Setter): Rows {
  const { population, density, threshold, minSpacing } = withDefaults(plant)
  const technique = typeof population === 'function' ? 'function' : population.technique
  const starts: Record<string, object> = { noise: { base: -density / 2, amplitude: 1.5 * density, frequency: 0.1 } }
  const own = { ...DEFAULT_CLUSTERS, ...speciesOf(plant)?.defaults.population, ...population } as Record<string, number>
  const field = (label: string, key: string, range: [number, number, number?], fallback = 0) =>
    number(label, own[key] ?? fallback, range, (next) => set({ population: { ...population, [key]: next } }))
  const peak = 4 * Math.max(Math.abs(own.base), Math.abs(own.amplitude), 0.1)
  const isCluster = technique === 'cluster'
  return [
    choice('technique', technique, ['grid', 'cluster', 'noise'], (next) =>
      set({ population: { technique: next, ...starts[next] } }),
    ),
    technique === 'grid' && field('jitter', 'jitter', [0, 1], own.spacing === undefined ? 1 : 0),
    technique === 'grid' && field('row angle', 'angle', [-180, 180, 1]),
    isCluster && field('r min (m)', 'minClusterRadius', [0, 20]),
    isCluster && field('r max (m)', 'maxClusterRadius', [0, 20]),
    isCluster && field('distance', 'clusterDistance', [1, 100, 0.1]),
    isCluster && field('falloff', 'falloff', [0, 1]),
    technique === 'noise' && field('base', 'base', [-peak, peak]),
    technique === 'noise' && field('amplitude', 'amplitude', [0, peak]),
    technique === 'noise' && field('frequency', 'frequency', [0, 2]),
    number('spacing', minSpacing, [0, 10], (next) => set({ minSpacing: next })),
    number('threshold', threshold, [0, 1], (next) => set({ threshold: next })),
  ]
}

export function facingRows(plant: PlantDescription, set: Setter): Rows {
  const { facing, tilt = facing.type === 'ground' ? 0 : 1 } = withDefaults(plant)
  const isWall = facing.type === 'wall'
  const slope = (label: string, key: Exclude<keyof Facing, 'type'>, fallback: number) =>
    number(label, facing[key] ?? fallback, [0, 180, 1], (next) => set({ facing: { ...facing, [key]: next } }))
  return [
    choice('grows on', facing.type, ['ground', 'wall', 'ceiling'], (type) => set({ facing: { type } })),
    isWall && slope('min slope', 'minSlope', 60),
    slope('max slope', 'maxSlope', isWall ? 120 : 60),
    slope('soft edge', 'softness', 3),
    number('tilt', spanOf(tilt)[1], [0, 1], (next) => set({ tilt: next })),
  ]
}
