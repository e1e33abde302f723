import type { Light } from 'three'
import { DirectionalLightNode } from 'three/webgpu'
import { callDaylight } from './callDaylight'
import { sceneDaylights } from './sceneDaylight'
import { tsl, type MeshBuilder } from './tsl'

/** Does for one light what `Light.registerNode` does for a class. Call it before the light is first drawn. */
export function setLightNode(light: Light, nodeClass: new (light: never) => object): void {
  Object.assign(light, { _lightNode: nodeClass })
}

/** A directional light that the clouds and mountains of the scene's `<Daylight>` can hide. */
export class SunNode extends DirectionalLightNode {
  override setupDirect(builder: MeshBuilder) {
    const light = super.setupDirect(builder)!
    if (!sceneDaylights.has(builder.scene!)) return light
    return { ...light, lightColor: tsl.mul(light.lightColor, callDaylight('daylightShare', tsl.positionView)) as never }
  }
}
