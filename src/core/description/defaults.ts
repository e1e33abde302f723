import { SPECIES, type Species } from '../species'
import type { LookProps, PlacementProps, PlantDescription } from './types'

type Shared = PlacementProps & LookProps
type Defaulted =
  | 'density'
  | 'population'
  | 'threshold'
  | 'facing'
  | 'scale'
  | 'minSpacing'
  | 'fadeDistance'
  | 'castShadow'
  | 'receiveShadow'
export type CompletePlant<P = PlantDescription> = P & Shared & Required<Pick<Shared, Defaulted>>

const COMMON = {
  density: 0.1,
  population: { technique: 'grid' },
  threshold: 0.5,
  facing: { type: 'ground' },
  scale: [0.8, 1.2],
  minSpacing: 0,
  fadeDistance: 80,
  castShadow: true,
  receiveShadow: true,
} satisfies Shared

const GRASS = { density: 140, fadeDistance: 120, castShadow: false } satisfies Shared

export function withoutUndefined<T extends object>(props: T): T {
  return Object.fromEntries(Object.entries(props).filter(([, value]) => value !== undefined)) as T
}

export function speciesOf(plant: PlantDescription): Species | undefined {
  return 'type' in plant && plant.type ? SPECIES[plant.type] : undefined
}

export function withDefaults<P extends PlantDescription>(plant: P): CompletePlant<P> {
  const own: Shared = plant.kind === 'grass' ? GRASS : (speciesOf(plant)?.defaults ?? {})
  const wind = { ...own.wind, ...withoutUndefined((plant as Shared).wind ?? {}) }
  return { ...COMMON, ...own, ...withoutUndefined(plant), wind }
}
