import { totalAreaOf } from '../layers/areaSize'
import { withDefaults } from './defaults'
import { nameLayers } from './names'
import type { ClusterPopulation, LandscapeDescription, StandsPopulation } from './types'

type Spread = Pick<ClusterPopulation, 'clusterDistance'> & Pick<StandsPopulation, 'size'>

/** Returns a warning for each plant whose default clusters are so far apart that its layer's areas may get none. */
export function findSmallBeds({ layers = [] }: LandscapeDescription): string[] {
  return nameLayers(layers).flatMap(({ name, areas, plants }) =>
    plants.flatMap((plant) => {
      if (plant.population || !areas?.length) return []
      const { size = 0, clusterDistance = size } = withDefaults(plant).population as Partial<Spread>
      if (totalAreaOf(areas) / areas.length >= clusterDistance * clusterDistance) return []
      return `Sward: "${plant.name}" grows in clusters about ${clusterDistance} m apart, so the small areas of the layer "${name}" may get none. To fill them evenly, give the plant those areas, or population={{ technique: 'grid' }}.`
    }),
  )
}
