import { sameData } from '../../core/sameData'

interface Disposable {
  dispose(): void
}

interface Entry {
  recipe: unknown
  promise: Promise<Disposable>
  value?: Disposable
  borrowers: number
}

/** Textures and models that load in the background, shared by all who ask with an equal recipe. */
export class AssetCache {
  /** How many loans are still waiting. */
  loading = 0
  private readonly entries = new Set<Entry>()

  constructor(readonly events: { onLoad(): void; onError(error: unknown): void }) {}

  borrow(recipe: unknown, load: () => Promise<Disposable>): Entry {
    let entry = [...this.entries].find((known) => sameData(known.recipe, recipe))
    if (!entry) {
      const created: Entry = (entry = { recipe, borrowers: 0, promise: load() })
      this.entries.add(created)
      this.loading++
      created.promise.then(
        (value) => {
          created.value = value
          if (created.borrowers === 0) return value.dispose()
          this.loading--
          this.events.onLoad()
        },
        (error) => created.borrowers > 0 && this.events.onError(error),
      )
    }
    entry.borrowers++
    return entry
  }

  giveBack(entry: Entry | undefined): void {
    if (!entry || --entry.borrowers > 0) return
    this.entries.delete(entry)
    if (entry.value) entry.value.dispose()
    else this.loading--
  }
}

/** One borrowed thing. When another is asked for, the old one is kept until that has loaded. */
export class AssetRef<Value extends Disposable> {
  private held: Entry | undefined
  private wanted: Entry | undefined

  constructor(private readonly lender: AssetCache) {}

  /** Returns what can be used now. Call again after the lender's `onLoad`. */
  want(recipe: unknown, load: () => Promise<Value>): Value | undefined {
    const previous = this.wanted
    this.wanted = this.lender.borrow(recipe, load)
    this.lender.giveBack(previous)
    if (this.wanted.value && this.held !== this.wanted) {
      this.lender.giveBack(this.held)
      this.held = this.lender.borrow(recipe, load)
    }
    return this.held?.value as Value | undefined
  }

  release(): undefined {
    this.lender.giveBack(this.held)
    this.lender.giveBack(this.wanted)
    return (this.held = this.wanted = undefined)
  }
}
