import type { WaterDescription } from '../../core/description/types'
import { provideEarthworks } from '../../core/earthworks/provideEarthworks'
import { provideCode } from '../../core/optionalCode'
import type { Feature, FeatureSource } from '../../engine/Feature'
import { groundWater } from '../../streaming/water/groundWater'
import { WaterShader } from './glsl/WaterShader'
import { WaterRenderer } from './WaterRenderer'

/** Adds each `<Water>` to the description. One with the name of an entry in the `water` prop merges over that entry. */
const describe: FeatureSource<WaterDescription>['describe'] = (input, uses) => {
  if (uses.length === 0) return input
  const given = input.description.water ?? []
  const water = [...given]
  for (const { props } of uses) {
    const index = props.name === undefined ? -1 : given.findIndex((entry) => entry?.name === props.name)
    if (index < 0) water.push(props)
    else water[index] = { ...water[index], ...props }
  }
  return { ...input, description: { ...input.description, water } }
}

export const waterFeature: Feature<WaterDescription> = {
  name: 'water',
  stage: 'ground',
  createSource() {
    provideEarthworks()
    provideCode({ groundWater })
    return { describe, poll() {} }
  },
  createRenderer: (context) => new WaterRenderer(context, (maps) => new WaterShader(context, maps)),
}
