import type { LookProps } from '../../core/description/types'
import type { PlantModel } from '../../species/PlantModel'
import type { AssetRef } from '../assets/AssetCache'
import { parseColor } from './colors'

export type HookProps = LookProps & { name?: string; kind?: string }

/** One plant's `emissive` and `shader`, as a back end draws them. It is replaced only when the code changes. */
export interface PlantHooks {
  /** Metres to add to the culling bounds, because the hook may displace the plant into view. */
  readonly margin: number
  /** Returns a unique id, so that plants with different hooks get different batch keys. */
  toJSON(): unknown
}

/** Builds one plant's hooks from its props. The implementation is imported on demand. */
export interface HookBuilder {
  /** Returns nothing until the first code has been checked, and throws if it is faulty. Grass has no model. */
  set(props: HookProps, emissive: Iterable<number>, model?: PlantModel): PlantHooks | undefined
  dispose(): void
}

export const hasHooks = (props: LookProps) => (props.emissive ?? props.shader) !== undefined

/** Returns the plant's hooks, or undefined if it has none or they are still loading. */
export function wantHooks(
  ref: AssetRef<HookBuilder>,
  load: () => Promise<HookBuilder>,
  props: HookProps,
  model?: PlantModel,
): PlantHooks | undefined {
  const { emissive = 0, name } = props
  const linear = typeof emissive === 'object' ? emissive : parseColor(emissive, `the emissive of "${name}"`)
  return hasHooks(props) ? ref.want(ref, load)?.set(props, linear, model) : ref.release()
}
