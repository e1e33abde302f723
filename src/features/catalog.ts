import { withDefaults } from '../core/description/defaults'
import type { PlantDescription } from '../core/description/types'
import type { FeatureCatalog } from '../engine/FeatureSet'
import type { TerrainInput } from '../engine/input/TerrainInput'
import { lightingOf } from '../engine/plants/MaterialOptions'
import { groundFeature } from './ground/groundFeature'

const hasPlant = (test: (plant: PlantDescription) => boolean) => (input: TerrainInput) =>
  input.description.layers?.some(({ plants }) => plants?.some(test)) === true

/** The features that a terrain's props can need when none of their components is mounted. Others need no entry here. */
export const catalog: FeatureCatalog = {
  always: [groundFeature],
  onDemand: [
    {
      name: 'grass',
      isNeeded: hasPlant(({ kind }) => kind === 'grass'),
      load: async () => (await import('./grass/grassFeature')).grassFeature,
    },
    {
      name: 'foliage',
      isNeeded: hasPlant(({ kind = 'foliage' }) => kind === 'foliage'),
      load: async () => (await import('./foliage/foliageFeature')).foliageFeature,
    },
    {
      name: 'scatter',
      isNeeded: hasPlant(({ kind }) => kind === 'scatter'),
      load: async () => (await import('./scatter/scatterFeature')).scatterFeature,
    },
    {
      name: 'bakedLight',
      isNeeded: hasPlant((plant) => lightingOf(withDefaults(plant)) === 'baked'),
      load: async () => (await import('./bakedLight/bakedLightFeature')).bakedLightFeature,
    },
    {
      name: 'water',
      isNeeded: ({ description }) => Boolean(description.water?.length),
      load: async () => (await import('./water/waterFeature')).waterFeature,
    },
    {
      name: 'surface',
      isNeeded: ({ options }) => options.surface !== undefined,
      load: async () => (await import('./surface/surfaceFeature')).surfaceFeature,
    },
    {
      name: 'overlay',
      isNeeded: ({ options }) =>
        options.surface !== undefined || (options.tintSurface && options.material !== undefined),
      load: async () => (await import('./ground/overlayFeature')).overlayFeature,
    },
  ],
}
