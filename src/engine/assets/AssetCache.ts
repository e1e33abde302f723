import { sameData } from '../../core/sameData'

interface Asset {
  dispose(): void
}

interface Entry {
  key: unknown
  references: number
  loader: AbortController
  value?: Asset
  failure?: { error: unknown }
}

/** Loads textures and models in the background, and counts references to them. Equal keys share one asset. */
export class AssetCache {
  /** The number of assets that are still loading. */
  loading = 0
  private readonly entries = new Set<Entry>()

  /** `onSettled` is called when an asset that is still wanted has loaded or failed. */
  constructor(private readonly onSettled: () => void) {}

  acquire(key: unknown, load: (signal: AbortSignal) => Promise<Asset>): Entry {
    const entry = [...this.entries].find((known) => sameData(known.key, key)) ?? this.start(key, load)
    entry.references++
    return entry
  }

  release(entry: Entry | undefined): void {
    if (!entry || --entry.references > 0) return
    this.entries.delete(entry)
    entry.loader.abort()
    if (entry.value) entry.value.dispose()
    else if (!entry.failure) this.loading--
  }

  private start(key: unknown, load: (signal: AbortSignal) => Promise<Asset>): Entry {
    const entry: Entry = { key, references: 0, loader: new AbortController() }
    const promise = load(entry.loader.signal)
    const settle = (outcome: Pick<Entry, 'value' | 'failure'>) => {
      if (entry.references === 0) return outcome.value?.dispose()
      Object.assign(entry, outcome)
      this.loading--
      this.onSettled()
    }
    this.entries.add(entry)
    this.loading++
    promise.then(
      (value) => settle({ value }),
      (error) => settle({ failure: { error } }),
    )
    return entry
  }
}

/** A reference to one asset. When another is asked for, the old one stays until the new one has loaded. */
export class AssetRef<Value extends Asset> {
  private held: Entry | undefined
  private wanted: Entry | undefined

  constructor(private readonly cache: AssetCache) {}

  /**
   * Returns what can be used now. If the load has failed, throws its error once, and the next call tries again. The
   * signal is aborted when nothing wants the asset any more.
   */
  want(key: unknown, load: (signal: AbortSignal) => Promise<Value>): Value | undefined {
    const previous = this.wanted
    const wanted = (this.wanted = this.cache.acquire(key, load))
    this.cache.release(previous)
    if (wanted.failure) {
      this.release()
      throw wanted.failure.error
    }
    if (wanted.value && this.held !== wanted) {
      this.cache.release(this.held)
      this.held = this.cache.acquire(key, load)
    }
    return this.held?.value as Value | undefined
  }

  release(): undefined {
    this.cache.release(this.held)
    this.cache.release(this.wanted)
    return (this.held = this.wanted = undefined)
  }
}
