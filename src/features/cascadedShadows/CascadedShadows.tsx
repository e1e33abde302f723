import * as v from 'valibot'
import { has, optionalFields } from '../../core/description/fields'
import { useFeature } from '../../react/useEntry'
import { cascadedShadowsFeature } from './cascadedShadowsFeature'
import type { CascadedShadowsProps } from './Cascades'

const schema = optionalFields({
  csm: v.custom((input) => input === null || has(input, 'breaks'), "use an instance of three's CSM, not a ref"),
})

/** Lights the ground and the plants by three's `CSM` addon, as its `setupMaterial` does for your own materials. */
export function CascadedShadows(props: CascadedShadowsProps) {
  return <primitive object={useFeature('<CascadedShadows>', schema, cascadedShadowsFeature, props)} />
}
