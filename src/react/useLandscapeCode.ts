import { suspend } from 'suspend-react'
import type { LandscapeDescription } from '../core/description/types'
import { needsEarthworks } from '../core/earthworks/needsEarthworks'
import { needsPlacement } from '../core/layers/needsPlacement'
import { optionalCode, type OptionalCode } from '../core/optionalCode'

interface CodeLoader {
  /** An entry that this loader adds to `optionalCode`. If it is there, the code has been loaded already. */
  provides: keyof OptionalCode
  isNeeded(description: LandscapeDescription): boolean
  load(): Promise<void>
}

const LOADERS: CodeLoader[] = [
  {
    provides: 'planEarthworks',
    isNeeded: needsEarthworks,
    load: async () => (await import('../core/earthworks/provideEarthworks')).provideEarthworks(),
  },
  {
    provides: 'createMountains',
    isNeeded: ({ mountains }) => Boolean(mountains),
    load: async () => (await import('../core/ground/provideMountains')).provideMountains(),
  },
  {
    provides: 'planFollowing',
    isNeeded: needsPlacement,
    load: async () => (await import('../core/layers/providePlacement')).providePlacement(),
  },
]

/**
 * Suspends while the code that a description needs loads, so that no effect can read a height or a plant without it.
 */
export function useLandscapeCode(description: LandscapeDescription): void {
  const missing = LOADERS.filter(({ provides, isNeeded }) => !optionalCode[provides] && isNeeded(description))
  if (missing.length > 0) suspend(() => Promise.all(missing.map(({ load }) => load())), missing)
}
