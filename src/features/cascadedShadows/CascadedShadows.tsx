import { useFeature } from '../../react/useEntry'
import { cascadedShadowsFeature } from './cascadedShadowsFeature'
import { cascadesSchema, type CascadedShadowsProps } from './Cascades'

/** Lights the ground and the plants by three's `CSM` addon, as its `setupMaterial` does for your own materials. */
export function CascadedShadows(props: CascadedShadowsProps) {
  return <primitive object={useFeature('<CascadedShadows>', cascadesSchema, cascadedShadowsFeature, props)} />
}
