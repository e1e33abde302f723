import { BLADES_PER_CARD, PRESETS } from '../presets'
import { SPECIES, type Species } from '../species'
import type { GrassProps, LookProps, PlacementProps, PlantDescription } from './types'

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

/** The shorter the cards are, the more of them it takes to hide the same ground. */
function cardDensity(height: number): number {
  const smallness = PRESETS.meadow.height / Math.max(height, 0.03)
  return (PRESETS.meadow.density / BLADES_PER_CARD) * smallness * Math.sqrt(smallness)
}

function grassDefaults({ preset = 'meadow', variant, height }: GrassProps): GrassProps {
  const { width, density, ...rest } = PRESETS[preset]
  const own =
    variant === 'cards'
      ? { density: cardDensity(height ?? rest.height), clumping: 0.4 * rest.clumping }
      : { density, width }
  return { castShadow: false, shadowDistance: 14, ...rest, ...own }
}

function foliageDefaults(plant: PlantDescription): Shared {
  if (!('shape' in plant) || !plant.shape) return speciesOf(plant)?.defaults ?? {}
  const { lighting, bestSided, doubleSided, alphaBlend, bendCenter } = plant.shape
  // A shape's `alphaBlend` and `bestSided` suit its own lighting, so they are dropped if the plant sets another.
  const pass = plant.lighting === undefined || plant.lighting === lighting ? { lighting, bestSided, alphaBlend } : {}
  return withoutUndefined({ ...pass, doubleSided, castShadow: false, wind: { center: bendCenter } })
}

export function withoutUndefined<T extends object>(props: T): T {
  // Spreading first drops the non-enumerable `key` of React's props, which logs a warning when it is read.
  const keys = (Reflect.ownKeys({ ...props }) as (keyof T)[]).filter((key) => props[key] !== undefined)
  return Object.fromEntries(keys.map((key) => [key, props[key]])) as T
}

export function speciesOf(plant: PlantDescription): Species | undefined {
  return 'type' in plant && plant.type ? SPECIES[plant.type] : undefined
}

/** A type's own defaults suit plants that grow wild. These replace them where the user says where plants stand. */
function plantedDefaults(plant: PlantDescription, { minSpacing = 0, density = 1 }: Shared): Shared {
  const { population, areas } = plant
  const technique = typeof population === 'object' && population.technique
  const isWild = population ? technique === 'stands' : !areas
  return {
    ...(areas && { population: COMMON.population }),
    // A type's spacing must not drop plants from the user's rows, points or beds, nor cap a higher density.
    minSpacing: isWild ? minSpacing * Math.sqrt(density / Math.max(density, plant.density ?? 0)) : 0,
    // The panels of a fence must all be the same size.
    ...(technique === 'along' && { rotation: 0, ...(!speciesOf(plant) && { scale: 1 }) }),
  }
}

export function withDefaults<P extends PlantDescription>(plant: P): CompletePlant<P> {
  const own: Shared = plant.kind === 'grass' ? grassDefaults(plant) : foliageDefaults(plant)
  const wind = { ...own.wind, ...withoutUndefined((plant as Shared).wind ?? {}) }
  return { ...COMMON, ...own, ...plantedDefaults(plant, own), ...withoutUndefined(plant), wind }
}
