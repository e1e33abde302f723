import type { Material } from 'three'
import type { LookProps } from '../../core/description/types'
import type { PlantModel } from '../../species/PlantModel'
import type { AssetRef } from '../assets/AssetCache'
import { parseColor } from './colors'

export type HookProps = LookProps & { name?: string; kind?: string }

/** One plant's `emissive` and `shader`, as a back end draws them. It is replaced only when the code changes. */
export interface PlantHooks {
  /** Metres outside a view at which the plant may still be displaced into it. */
  readonly margin: number
  /** Makes a lit material show the plant's colour and glow from afar. Its vertices must be in the ground's space. */
  extendTint<M extends Material>(material: M): M
  /** Differs from plant to plant, so that keys which hold it keep their draws apart. */
  toJSON(): unknown
}

/** Follows the props of one plant. Its code loads on demand. */
export interface HookBuilder {
  /** Returns nothing until the first code has been checked, and throws if it is faulty. Grass has no model. */
  set(props: HookProps, emissive: Iterable<number>, model?: PlantModel): PlantHooks | undefined
  dispose(): void
}

export const hasHooks = (props: LookProps) => (props.emissive ?? props.shader) !== undefined

/** Returns nothing for a plant that has no hooks, and while they are on their way. */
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
