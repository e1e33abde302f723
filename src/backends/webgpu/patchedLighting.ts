import { LightingModel } from 'three/webgpu'
import type { Translator } from './translator/Translator'
import { assign, Struct, toNode, type NativeFunction, type Value } from './translator/values'
import { tsl, type TslNode } from './tsl'

interface LightData {
  lightColor: TslNode
  lightDirection: TslNode
}

interface Builder {
  context: { reflectedLight: Record<string, TslNode>; irradiance: TslNode; outgoingLight: TslNode }
}

/** The methods of three's lighting models that a patch can change. */
export interface Lighting {
  direct(light: LightData, builder: Builder): void
  directRectArea(light: object, builder: Builder): void
  indirect(builder: Builder): void
  isRequired(): boolean
}

const PARTS = ['directDiffuse', 'directSpecular', 'indirectDiffuse', 'indirectSpecular']

/** Sends each light through the patch's `RE_Direct`, as three's GLSL does. */
export class PatchedLighting {
  /** The shader's `reflectedLight`, which outlives three's sums. */
  readonly reflectedLight = new Struct(Object.fromEntries(PARTS.map((part) => [part, tsl.property('vec3')])))
  private addUnpatched: (light: Record<string, Value>) => void = () => {}

  /** The shader's `RE_Direct_Physical`, which is the material's own response to a light. */
  readonly ownResponse: NativeFunction = (light) => this.addUnpatched((light() as Struct).fields)

  /** A matte patch replaces the whole model, so that three builds none of its specular terms. */
  extend(own: Lighting, shader: Translator, isMatte: boolean): Lighting {
    const base = isMatte ? (new LightingModel() as unknown as Lighting) : own
    const sumsOf = ({ context }: Builder) => new Struct(context.reflectedLight)
    const { positionView, positionViewDirection } = tsl
    const model: Lighting = Object.create(base)
    model.isRequired = () => true
    model.direct = (data, builder) => {
      this.addUnpatched = ({ color }) => base.direct.call(model, { ...data, lightColor: toNode(color) }, builder)
      const light = new Struct({ color: tsl.vec3(data.lightColor).toConst(), direction: data.lightDirection.toConst() })
      shader.call('addDirectLight', light, positionView, positionViewDirection, sumsOf(builder))
    }
    // As in three's GLSL, a rectangular light does not go through `RE_Direct`.
    model.directRectArea = own.directRectArea
    model.indirect = (builder) => {
      if (!isMatte) base.indirect.call(model, builder)
      else
        shader.call(
          'addIndirectLight',
          builder.context.irradiance,
          positionView,
          positionViewDirection,
          sumsOf(builder),
        )
      assign(this.reflectedLight, sumsOf(builder))
      shader.call('finishLight')
      assign(sumsOf(builder), this.reflectedLight)
    }
    return model
  }
}
