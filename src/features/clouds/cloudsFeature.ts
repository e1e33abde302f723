import type { Feature } from '../../engine/Feature'
import { Clouds, type CloudShadowsProps } from './Clouds'
import { enableCloudShaders } from './glsl/cloudShaders'

export const cloudsFeature: Feature<CloudShadowsProps> = {
  name: 'clouds',
  stage: 'environment',
  createRenderer: (context) => new Clouds(context, (isOn) => enableCloudShaders(context, isOn)),
}
