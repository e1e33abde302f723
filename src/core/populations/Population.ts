import type { SurveyedPoint } from '../description/types'
import type { Ground } from '../ground/Ground'
import { createBellNoise } from '../noise'
import type { Assets, PlantPlan, PopulationPlan } from '../plan/Plan'
import type { Region } from '../region'
import { saturate } from '../scalar'
import type { Site } from '../Site'
import { withFiniteCheck, type PointFunction } from '../userFunction'
import type { CandidateId, Candidates } from './Candidates'
import { clusters } from './clusters'
import { points } from './points'
import { rows } from './rows'

/** What a population technique adds to a plant: a factor of its density, and perhaps its own candidates. */
export interface Population {
  /** The population's own candidates, already placed on the ground. If it has none, the ground's are used. */
  candidates?: Candidates
  /** Multiplies the plant's density. It may read the site's x, z and noiseY only. */
  at(site: Site): number
  /** Returns an upper bound on `at` in the region. */
  bound(region: Region): number
  /** Returns a tiny square around one of its own candidates, or undefined if the id is not one of them. */
  boundsOf?(id: CandidateId, salt: number): Region | undefined
  /** Converts an id that holds a list index, as in version 1 edits, into one that survives changes to the list. */
  stableId?(id: CandidateId): CandidateId | undefined
  /** Returns a region that contains every candidate. */
  extent?(): Region
  /** An estimate of the average of `at`, for choosing tile sizes. */
  mean: number
}

const EVEN: Population = { at: () => 1, bound: () => 1, mean: 1 }

function noise(
  { base, amplitude, frequency, peak }: Extract<PopulationPlan, { technique: 'noise' }>,
  salt: number,
): Population {
  const share = (n: number) => (peak > 0 ? saturate((base + amplitude * n) / peak) : 0)
  const bellNoise = createBellNoise(salt)
  let mean = 0
  for (let index = 0; index < 256; index++) mean += share(bellNoise(index * 7.31, 0, index * 3.17)) / 256
  return {
    ...EVEN,
    mean,
    at: (site) => share(bellNoise(site.x * frequency, site.noiseY * frequency, site.z * frequency)),
  }
}

export function createPopulation(
  { population, name, density, slopes }: PlantPlan,
  salt: number,
  ground: Ground,
  assets: Assets,
): Population {
  switch (population.technique) {
    case 'grid':
      return EVEN
    case 'rows':
      return { ...EVEN, ...rows(population, ground) }
    case 'points':
      return { ...EVEN, ...points(assets.get(population.asset) as SurveyedPoint[], population.bounds, density, ground) }
    case 'cluster':
      return clusters(population, salt, ground.mesh !== undefined && slopes[0] > 0 && slopes[1] < 180)
    case 'noise':
      return noise(population, salt)
    case 'function': {
      const read = withFiniteCheck(
        `the population function of "${name}"`,
        assets.get(population.asset) as PointFunction,
        name,
      )
      return { ...EVEN, at: (site) => saturate(read(site.x, site.z)) }
    }
  }
}
