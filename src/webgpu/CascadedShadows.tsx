import type { Feature } from '../engine/Feature'
import { cascadesSchema } from '../features/cascadedShadows/Cascades'
import { NodeCascades, type CascadedShadowsProps } from '../features/cascadedShadows/tsl/NodeCascades'
import { useFeature } from '../react/useEntry'

const feature: Feature<CascadedShadowsProps> = {
  name: 'cascadedShadows',
  stage: 'environment',
  createRenderer: (context) => new NodeCascades(context),
}

/** Lights the scene by three's `CSM` or `CSMShadowNode` addon. */
export function CascadedShadows(props: CascadedShadowsProps) {
  return <primitive object={useFeature('<CascadedShadows>', cascadesSchema, feature, props)} />
}
