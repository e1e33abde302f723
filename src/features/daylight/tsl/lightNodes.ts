import { UnsignedShortType, type DepthTexture } from 'three'
import { HemisphereLightNode, ShadowNode, type LightingModel } from 'three/webgpu'
import { callDaylight } from '../../../backends/webgpu/callDaylight'
import { SunNode } from '../../../backends/webgpu/SunNode'
import { tsl, type MeshBuilder, type TslNode } from '../../../backends/webgpu/tsl'

/** The steps of three's `ShadowNode` that its own subclasses override, which its types leave out. */
interface ShadowSteps {
  setupRenderTarget(shadow: object, builder: MeshBuilder): { depthTexture: DepthTexture }
  setupShadowFilter(builder: MeshBuilder, inputs: { shadowCoord: TslNode }): TslNode
}

const Shadow = ShadowNode as unknown as new (light: object) => ShadowNode & ShadowSteps

/** A shadow map of 16 bits that fades out toward its edge. */
class FadingShadowNode extends Shadow {
  override setupRenderTarget(shadow: object, builder: MeshBuilder) {
    const target = super.setupRenderTarget(shadow, builder)
    target.depthTexture.type = UnsignedShortType
    return target
  }

  override setupShadowFilter(builder: MeshBuilder, inputs: { shadowCoord: TslNode }): TslNode {
    const fade = callDaylight('daylightShadowFade', tsl.vec4(inputs.shadowCoord, 1))
    return tsl.mix(1, super.setupShadowFilter(builder, inputs), fade)
  }
}

/** The sun or the moon, with its own shadow map. */
export class DaylightSunNode extends SunNode {
  override setupShadowNode(): ShadowNode {
    return new FadingShadowNode(this.light!)
  }
}

type RadianceAt = (direction: TslNode, roughness: TslNode) => TslNode
type Reflecting = LightingModel & { indirectRadiance(radianceAt: RadianceAt, builder: MeshBuilder): void }

const skyRadiance: RadianceAt = (direction, roughness) => callDaylight('daylightReflection', direction, roughness)

/** The light of the sky. Surfaces with no environment map reflect the sky itself, in place of two plain colours. */
export class SkyLightNode extends HemisphereLightNode {
  override setup(builder: MeshBuilder) {
    const { envMap, envNode } = builder.material as { envMap?: unknown; envNode?: unknown }
    if (envMap || envNode || builder.environmentNode) return super.setup(builder)
    const context = builder.context as { lightingModel: Reflecting }
    const lightingModel = { indirectRadiance: () => context.lightingModel.indirectRadiance(skyRadiance, builder) }
    return super.setup({ context: { ...context, lightingModel } } as never)
  }
}
