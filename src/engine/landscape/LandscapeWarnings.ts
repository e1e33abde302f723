import { findAbsentPlants } from '../../core/description/absentPlants'
import { findSmallBeds } from '../../core/description/smallBeds'
import type { LandscapeDescription } from '../../core/description/types'

/** Warns of props and edits that have no effect, once for each cause. */
export class LandscapeWarnings {
  /** An `avoid` of one of these names gives no warning: a plant has had the name, or it has been warned of already. */
  readonly knownNames = new Set<string>()
  private readonly reported = new Set<string>()

  check(description: LandscapeDescription, unappliedEdits: readonly { count: number; reason: string }[]): void {
    const { knownNames, reported } = this
    for (const { name, problem } of findAbsentPlants(description)) {
      if (!knownNames.has(name))
        console.warn(`Sward: ${problem} If it is only suspended or switched off, this will apply once it is there.`)
      knownNames.add(name)
    }
    for (const warning of findSmallBeds(description)) {
      if (!reported.has(warning)) console.warn(warning)
      reported.add(warning)
    }
    const unreported = unappliedEdits.filter(({ reason }) => !reported.has(reason))
    for (const { reason } of unreported) reported.add(reason)
    const causes = unreported.map(({ count, reason }) => `${count} because ${reason}`).join('; ')
    if (causes) console.warn(`Sward: some edits are kept but do nothing: ${causes}. unappliedEdits() lists them.`)
  }
}
