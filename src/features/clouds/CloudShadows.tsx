import { between, image, optionalFields } from '../../core/description/fields'
import { useFeature } from '../../react/useEntry'
import type { CloudShadowsProps } from './Clouds'
import { cloudsFeature } from './cloudsFeature'

export const cloudShadowsSchema = optionalFields({
  map: image,
  size: between(0.1, 1e6, 'metres'),
  coverage: between(0, 1),
  strength: between(0, 1),
  speed: between(0, 100),
})

/** Shadows of clouds that drift with the wind over grass, plants and ground. */
export function CloudShadows(props: CloudShadowsProps) {
  return <primitive object={useFeature('<CloudShadows>', cloudShadowsSchema, cloudsFeature, props)} />
}
