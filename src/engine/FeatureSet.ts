import type { Feature, FeatureLoader, FeatureSource, FeatureUse, SourceHost } from './Feature'
import type { MarkedEntry } from './input/Entries'
import type { TerrainInput } from './input/TerrainInput'

/** The features that a terrain has without any child component. */
export interface FeatureCatalog {
  always: readonly Feature[]
  onDemand: readonly FeatureLoader[]
}

/** Every feature that a terrain has used so far, with its components and its source. */
export class FeatureSet {
  /** The mounted components of each feature. A feature stays in the map after they have all unmounted. */
  readonly uses = new Map<Feature, FeatureUse<unknown>[]>()
  readonly sources: FeatureSource[] = []
  /** The number of features that are still being imported. */
  loading = 0
  private readonly sourceFeatures: Feature[] = []
  private readonly requested = new Set<FeatureLoader>()

  constructor(
    private readonly catalog: FeatureCatalog,
    private readonly host: SourceHost,
  ) {
    for (const feature of catalog.always) this.add(feature)
  }

  /** Registers the features of these components, and returns the input with what their sources add to it. */
  describe(input: TerrainInput, entries: readonly MarkedEntry[]): TerrainInput {
    for (const feature of this.uses.keys()) this.uses.set(feature, [])
    for (const entry of entries) {
      if ('feature' in entry) this.add(entry.feature)
      if (entry.role === 'feature') this.uses.get(entry.feature)!.push(entry)
    }
    return this.sources.reduce(
      (described, source, index) => source.describe(described, this.uses.get(this.sourceFeatures[index])!),
      input,
    )
  }

  /** Starts to fetch the features that the input needs. */
  loadFor(input: TerrainInput): void {
    for (const loader of this.catalog.onDemand) {
      if (this.requested.has(loader) || this.has(loader.name) || !loader.isNeeded(input)) continue
      this.requested.add(loader)
      this.loading++
      loader.load().then((feature) => {
        this.loading--
        this.add(feature)
        this.host.onChange()
      }, this.host.onError)
    }
  }

  /** Adds a feature that has no component. It does nothing for one that is there already. */
  add(feature: Feature): void {
    if (this.uses.has(feature)) return
    this.uses.set(feature, [])
    if (!feature.createSource) return
    this.sources.push(feature.createSource(this.host))
    this.sourceFeatures.push(feature)
  }

  private has(name: string): boolean {
    return [...this.uses.keys()].some((feature) => feature.name === name)
  }
}
