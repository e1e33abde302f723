import { Vector3, type DirectionalLight, type HemisphereLight, type Light } from 'three'
import { LightingModel } from 'three/webgpu'
import type { StageInputs } from './ShaderGraph'
import { shadowSpace } from './shadowSpace'
import { assign, List, nativeOf, store, Struct, toNode, type NativeFunction, type Value } from './translator/values'
import { tsl, type MeshBuilder, type TslNode } from './tsl'

type LightData = Record<string, TslNode>

interface CodeGenerator {
  shaderStage: string
  generateTextureCompare(...parameters: unknown[]): string
}

/** Three wrote its shadow filters for the fragment stage. This gives them, in one build, what a vertex shader lacks. */
function allowShadowsInVertexStage(builder: MeshBuilder): void {
  const generator = builder as unknown as CodeGenerator
  const { generateTextureCompare } = generator
  const isVertex = () => generator.shaderStage === 'vertex'
  generator.generateTextureCompare = (...parameters) => {
    const snippet = generateTextureCompare.call(builder, ...parameters.slice(0, 6), 'fragment')
    return isVertex() ? snippet.replace('textureSampleCompare(', 'textureSampleCompareLevel(') : snippet
  }
}

/** Runs three's light nodes at a point of the vertex shader's choice. `lightLoop.glsl` shows the parameters. */
function visitLights(builder: MeshBuilder, lightingNormal: TslNode): NativeFunction {
  return (viewPoint, shadowPoint, viewNormal, irradiance, light, addLight, panel, addPanel) => {
    const [positionView, fromCamera, normal] = [viewPoint, shadowPoint, viewNormal].map((read) =>
      toNode(store(read(), false)),
    )
    lightingNormal.assign(normal)
    allowShadowsInVertexStage(builder)
    const model = Object.assign(new LightingModel(), {
      direct({ lightColor, lightDirection }: LightData) {
        assign(light(), new Struct({ color: lightColor, direction: lightDirection }))
        addLight()
      },
      directRectArea({ lightColor, lightPosition, halfWidth, halfHeight }: LightData) {
        if (!panel) return
        assign(panel(), new Struct({ color: lightColor, position: lightPosition, halfWidth, halfHeight }))
        addPanel()
      },
      finish({ context }: { context: LightData }) {
        context.outgoingLight.assign(context.irradiance)
      },
    })
    const positionWorld = tsl.cameraPosition.add(fromCamera)
    const shadows = shadowSpace(builder, tsl.cameraViewMatrix.mul(tsl.vec4(fromCamera, 0)).xyz, positionWorld)
    const overrides = new Map<TslNode, TslNode>([
      ...shadows.overrides,
      [tsl.positionView, positionView],
      [tsl.positionWorld, positionWorld],
      [tsl.normalView, normal],
      // Shadow filters turn their samples by the pixel's place, which a vertex does not have.
      [tsl.screenCoordinate, tsl.vec2(0)],
      [tsl.normalWorld, toWorld(normal)],
    ])
    const lighting = tsl
      .lightingContext(builder.lightsNode, model)
      .context({ positionView, shadowPositionWorld: shadows.position })
    assign(irradiance(), tsl.overrideNodes(overrides, lighting))
  }
}

const toWorld = (viewDirection: TslNode) => tsl.cameraWorldMatrix.mul(tsl.vec4(viewDirection, 0)).xyz

/** Returns the light that an environment map gives in a direction in view space. */
export function environmentLight(environment: unknown, viewDirection: TslNode, roughness: Value): TslNode {
  return tsl.pmremTexture(environment, toWorld(viewDirection), roughness).mul(tsl.materialEnvIntensity)
}

/** Half of what the hemisphere lights give to a roof, less what they give to a ceiling. */
function hemisphereContrast(lights: HemisphereLight[]): TslNode {
  const [sum, toSky] = [new Vector3(), new Vector3()]
  return tsl.uniform(sum).onRenderUpdate(() => {
    sum.set(0, 0, 0)
    for (const { color, groundColor, intensity, matrixWorld } of lights) {
      const weight = 0.5 * intensity * toSky.setFromMatrixPosition(matrixWorld).normalize().y
      sum.addScaledVector(toSky.set(color.r - groundColor.r, color.g - groundColor.g, color.b - groundColor.b), weight)
    }
  }) as TslNode
}

/** What the shaders that light their vertices ask of three's lights. They write the normal that they light to `lightingNormal`. */
export function vertexLights(builder: MeshBuilder, lightingNormal: TslNode): StageInputs {
  const lights: Light[] = builder.lightsNode?.getLights() ?? []
  const hemispheres = lights.filter((light): light is HemisphereLight => 'isHemisphereLight' in light)
  const suns = lights.filter(
    (light): light is DirectionalLight => light.castShadow && /Directional|Sun/.test(light.type),
  )
  const environment = builder.scene?.environment
  return {
    // All hemisphere lights count as one, of which only the change from below to above is asked for.
    defines: {
      NUM_RECT_AREA_LIGHTS: 1,
      NUM_HEMI_LIGHTS: 1,
      HemisphereLight: 'vec3',
      NUM_DIR_LIGHT_SHADOWS: suns.length,
    },
    variables: {
      hemisphereLights: new List(() => hemisphereContrast(hemispheres)),
      directionalLights: new List(() => new Struct({ direction: tsl.lightTargetDirection(suns[0]) })),
    },
    functions: {
      visitLights: visitLights(builder, lightingNormal),
      getHemisphereLightIrradiance: nativeOf((contrast, normal) => contrast.mul(toWorld(normal).y)),
      environmentLight: nativeOf((normal) =>
        environment ? environmentLight(environment, normal, tsl.float(1)).mul(Math.PI) : tsl.vec3(0),
      ),
    },
  }
}
