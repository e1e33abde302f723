import { provideCode } from '../../core/optionalCode'
import type { Feature } from '../../engine/Feature'
import { Sunlight } from '../../streaming/sun/Sunlight'
import { BakedLight, type StaticShadowsProps } from './BakedLight'
import { enableStaticShadowShaders } from './glsl/staticShadowShaders'

/** Serves `<StaticShadows>`, and plants whose `lighting` is 'baked'. */
export const bakedLightFeature: Feature<StaticShadowsProps> = {
  name: 'bakedLight',
  stage: 'environment',
  createRenderer(context) {
    provideCode({ Sunlight })
    return new BakedLight(context, (isOn) => enableStaticShadowShaders(context, isOn))
  },
}
