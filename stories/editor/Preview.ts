import type { LandscapeDescription, LayerDescription } from 'sward'
import type { Object3D } from 'three'

/** What the viewer shows. */
export interface Preview {
  landscape: LandscapeDescription
  surface?: Object3D
  /** Metres from which to look at the middle. */
  distance: number
  notes: string[]
}

export const CLOSE = 7
export const MEADOW: LayerDescription[] = [
  { name: 'meadow', plants: [{ kind: 'grass', fadeDistance: 300 }, { type: 'fern' }, { type: 'flower' }] },
]

export const FIRST_PREVIEW: Preview = { landscape: { seed: 13, layers: MEADOW }, distance: CLOSE, notes: [] }
