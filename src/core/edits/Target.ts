import type { NamedLayer } from '../description/names'
import type { Owner } from './editTypes'
import { defaultStem, namesakes } from './fingerprint'
import { matchOwner, ownerNamed, storedOwner, type TrackedOwner } from './matchOwner'

/**
 * The plant or layer that some edits were made on. A default name can pass to another plant as plants mount and
 * unmount, so this tracks which one it is.
 */
export class Target {
  /** Its current name, or undefined while it is gone. */
  name: string | undefined
  private tracked: TrackedOwner | undefined
  /**
   * False while the match is a guess. Another plant with the same default name may still be loading, and fit better.
   */
  private isSure = false
  private mostNamesakes = 0
  private layers: readonly NamedLayer[] | undefined

  /** Version 1 files have no `owner`. The target is then whichever plant or layer has the written name. */
  constructor(
    private readonly kind: 'layer' | 'plant',
    private readonly writtenName: string,
    private readonly writtenOwner: Owner | undefined,
  ) {
    this.name = writtenName
  }

  get owner(): Owner | undefined {
    return this.tracked && storedOwner(this.tracked)
  }

  /**
   * Finds the target among new layers. Returns true if that corrected an earlier guess, in which case the caller must
   * discard what it computed for the wrong plant.
   */
  follow(layers: readonly NamedLayer[]): boolean {
    if (layers === this.layers || !defaultStem(this.writtenName)) return false
    this.layers = layers
    const parts = namesakes(layers, this.kind, this.writtenName)
    const guess = !this.isSure && parts.length > this.mostNamesakes ? this.tracked : undefined
    this.mostNamesakes = Math.max(this.mostNamesakes, parts.length)
    const last = (guess ? undefined : this.tracked) ?? this.writtenOwner ?? ownerNamed(this.writtenName, parts)
    if (!last) return false
    const { part, owner } = matchOwner(last, parts)
    const written = this.writtenOwner
    if (written && part?.fingerprint === written.among[written.index].fingerprint)
      this.isSure ||= owner.among.filter(({ isGone }) => !isGone).length >= written.among.length
    this.name = part?.name
    // If the landscape has never had a namesake, there is nothing to track, and the edits are saved as they were
    // loaded.
    if (this.mostNamesakes > 0) this.tracked = owner
    return guess !== undefined && guess.among[guess.index].fingerprint !== owner.among[owner.index].fingerprint
  }
}
