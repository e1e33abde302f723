import { list, optionalFields } from '../../core/description/fields'
import { objectOrRef } from '../../react/objectOrRef'
import { useFeature } from '../../react/useEntry'
import type { StaticShadowsProps } from './BakedLight'
import { bakedLightFeature } from './bakedLightFeature'

const schema = optionalFields({ sun: objectOrRef, occluders: list(objectOrRef, 0, 100_000) })

/** Sun shadows from hills and named objects, baked into the tiles with no shadow map, and again when the sun moves. */
export function StaticShadows(props: StaticShadowsProps) {
  return <primitive object={useFeature('<StaticShadows>', schema, bakedLightFeature, props)} />
}
