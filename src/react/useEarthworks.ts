import { suspend } from 'suspend-react'
import type { LandscapeDescription } from '../core/description/types'
import { needsEarthworks } from '../core/earthworks/needsEarthworks'
import { optionalCode } from '../core/optionalCode'

const load = async () => (await import('../core/earthworks/provideEarthworks')).provideEarthworks()

/** Suspends while the code for roads and water loads, so that no effect can read a height that lacks them. */
export function useEarthworks(description: LandscapeDescription): void {
  if (!optionalCode.planEarthworks && needsEarthworks(description)) suspend(load, [load])
}
