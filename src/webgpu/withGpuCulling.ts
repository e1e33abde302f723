import type { FeatureCatalog } from '../engine/FeatureSet'

const PROVIDERS: Record<string, () => Promise<void>> = {
  grass: async () => (await import('../features/grass/tsl/provideGpuGrass')).provideGpuGrass(),
  foliage: async () => (await import('../features/foliage/tsl/provideGpuFoliage')).provideGpuFoliage(),
}

/** Returns a catalog that loads a feature's GPU draw lists together with the feature. */
export function withGpuCulling({ always, onDemand }: FeatureCatalog): FeatureCatalog {
  return {
    always,
    onDemand: onDemand.map((loader) => ({
      ...loader,
      load: async () => (await Promise.all([loader.load(), PROVIDERS[loader.name]?.()]))[0],
    })),
  }
}
