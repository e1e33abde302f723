import type { MeshStandardMaterial, Texture } from 'three'
import type { NodeMaterial } from 'three/webgpu'
import { fitVertexBuffers } from './fitVertexBuffers'
import { writePreviousPosition } from './motionVectors'
import { overrideFunctions } from './overrideMaterial'
import { PatchedLighting, type Lighting } from './patchedLighting'
import { sceneInputs } from './sceneInputs'
import { createVertexOutput, type ShaderGraph, type StageInputs } from './ShaderGraph'
import { shadowSpace } from './shadowSpace'
import type { Translator } from './translator/Translator'
import { nativeOf, Struct, toNode } from './translator/values'
import { deferred, tsl, type MeshBuilder, type TslNode } from './tsl'
import { environmentLight } from './vertexLights'

/** The steps in which a node material builds its shader. */
type Steps = Record<
  'setupPosition' | 'setupDiffuseColor' | 'setupNormal' | 'setupLighting',
  (builder: object) => TslNode
> & {
  setupLightingModel(builder: object): Lighting | undefined
  setupOutput(builder: object, color: TslNode): TslNode
}

/** Returns a builder that hides something from one of three's steps. */
const withChanges = (builder: object, changes: object) => Object.assign(Object.create(builder), changes)

const uvOf = (map: Texture | null | undefined) => map && tsl.textureMatrix(map).mul(tsl.vec3(tsl.uv(map.channel), 1)).xy

/** Runs a patch's GLSL within the steps of one of three's node materials, for one build. */
export class PatchedStages {
  private readonly clipPosition = createVertexOutput('vec4')
  private readonly viewNormal = createVertexOutput('vec3')
  private readonly depth = tsl.property('float')
  private readonly lighting = new PatchedLighting()
  private fragment!: Translator

  constructor(private readonly graph: ShaderGraph) {}

  /** Runs the patch on a vertex in the model's space, and then places it by its instance. */
  moveVertex(position: TslNode): TslNode {
    const { graph } = this
    const { geometry, object } = graph.builder
    fitVertexBuffers(geometry)
    const shader = graph.translate('vertex', { variables: { gl_Position: this.clipPosition } })
    const [transformed, normal] = ['transformed', 'objectNormal'].map((name) => toNode(shader.global(name)))
    transformed.assign(position)
    normal.assign(graph.attribute('normal', 'vec3'))
    shader.call('beginVertex')
    if ('isInstancedMesh' in object) {
      transformed.assign(graph.instanceMatrix.mul(tsl.vec4(transformed, 1)).xyz)
      if (geometry.hasAttribute('normal')) tsl.normalLocal.assign(tsl.transformNormal(normal, graph.instanceMatrix))
      if (geometry.hasAttribute('tangent'))
        tsl.tangentLocal.assign(tsl.mat3(graph.instanceMatrix).mul(tsl.tangentLocal))
    }
    this.viewNormal.assign(tsl.highpModelNormalViewMatrix.mul(normal))
    this.clipPosition.assign(tsl.cameraProjectionMatrix.mul(tsl.highpModelViewMatrix.mul(tsl.vec4(transformed, 1))))
    shader.call('projectVertex')
    return transformed
  }

  /** Returns where the patch puts an instance's vertex with other inputs. It changes nothing else. */
  private moveVertexAgain(position: TslNode, inputs: StageInputs): TslNode {
    const shader = this.graph.translate('vertex', inputs)
    const transformed = toNode(shader.global('transformed'))
    transformed.assign(position)
    shader.call('beginVertex')
    return this.graph.instanceMatrix.mul(tsl.vec4(transformed, 1)).xyz
  }

  /** Runs the patch on a colour, and tests its alpha. `material` has the maps. Without a `cutoff`, nothing is cut. */
  shadeColor(diffuseColor: TslNode, material: Partial<MeshStandardMaterial>, cutoff?: TslNode): void {
    const { graph } = this
    const environment = material.envMap ?? graph.builder.scene?.environment
    const [vMapUv, vAlphaMapUv] = [uvOf(material.map), uvOf(material.alphaMap)]
    const scene = sceneInputs(graph.builder)
    this.fragment = graph.translate('fragment', {
      defines: {
        ...scene.defines,
        USE_ALPHATEST: !!cutoff,
        USE_LOGARITHMIC_DEPTH_BUFFER: graph.builder.renderer.logarithmicDepthBuffer,
        USE_MAP: !!vMapUv,
        USE_ALPHAMAP: !!vAlphaMapUv,
        USE_ENVMAP: !!environment,
      },
      variables: {
        ...scene.variables,
        ...(vMapUv && { vMapUv }),
        ...(vAlphaMapUv && { vAlphaMapUv }),
        ...(cutoff && { alphaTest: cutoff }),
        diffuseColor,
        gl_FragDepth: this.depth,
        vNormal: tsl.normalViewGeometry,
        material: new Struct({ diffuseColor: tsl.diffuseColor.xyz }),
        reflectedLight: this.lighting.reflectedLight,
      },
      functions: {
        ...overrideFunctions(graph.material),
        RE_Direct_Physical: this.lighting.ownResponse,
        getIBLRadiance: nativeOf((direction, _normal, roughness) =>
          environmentLight(environment, direction, roughness),
        ),
      },
    })
    this.fragment.call('shadeColor')
  }

  /** Runs the patch on the logarithmic depth that three writes. */
  private moveDepth(): void {
    const toDepth =
      'isOrthographicCamera' in this.graph.builder.camera ? tsl.viewZToOrthographicDepth : tsl.viewZToLogarithmicDepth
    this.depth.assign(toDepth(tsl.positionView.z, tsl.cameraNear, tsl.cameraFar))
    this.fragment.call('moveDepth')
    tsl.Stack(tsl.depth.assign(this.depth))
  }

  /** Returns a material that builds as the given one does, with the patch. */
  extend(material: NodeMaterial): NodeMaterial {
    const { graph, lighting } = this
    const { vertex, fragment = {} } = graph.material.shaderSource.patch!
    const own = material as unknown as Steps
    const extended: Steps = Object.create(material)
    const steps: Steps & Record<string, unknown> = {
      // The wind comes between the material's own displacement and the instance's matrix.
      setupPosition: (builder) => {
        graph.callBeforeRender()
        own.setupPosition.call(extended, withChanges(builder, { object: {} }))
        if ('isInstancedMesh' in graph.builder.object)
          writePreviousPosition(graph, (inputs) => this.moveVertexAgain(tsl.positionLocal, inputs))
        return tsl.positionLocal.assign(this.moveVertex(tsl.positionLocal))
      },
      setupModelViewProjection: () => this.clipPosition,
      // The alpha test comes after the patch, so three must neither test nor drop the alpha before.
      setupDiffuseColor: (builder) => {
        own.setupDiffuseColor.call(
          Object.create(material, { alphaTest: { value: 0 } }),
          withChanges(builder, { isOpaque: () => false }),
        )
        const drawn = graph.material as unknown as MeshStandardMaterial
        this.shadeColor(tsl.diffuseColor, drawn, drawn.alphaTest > 0 ? tsl.materialAlphaTest : undefined)
        if (fragment.logdepthbuf_fragment && graph.builder.renderer.logarithmicDepthBuffer) this.moveDepth()
        const isUncovered = material.alphaToCoverage && !graph.isDefined('ALPHA_TO_COVERAGE')
        if (isUncovered || (builder as MeshBuilder).isOpaque()) tsl.diffuseColor.w.assign(1)
        return tsl.diffuseColor
      },
      setupNormal: (builder) =>
        deferred(() => {
          const normal = vertex.beginnormal_vertex
            ? tsl.normalize(tsl.varying(this.viewNormal))
            : own.setupNormal.call(extended, builder)
          const result = tsl.vec3(normal).toVar()
          this.fragment.call('shadeNormal', result)
          return result
        }),
      setupLightingModel: (builder) => {
        const model = own.setupLightingModel.call(extended, builder)
        if (!model || !fragment.lights_physical_pars_fragment) return model
        return lighting.extend(model, this.fragment, !graph.isDefined('RE_IndirectSpecular'))
      },
      setupLighting: (builder) => {
        const { position, overrides } = shadowSpace(graph.builder, tsl.positionView, tsl.positionWorld)
        const lit = tsl.context(own.setupLighting.call(extended, builder), { shadowPositionWorld: position })
        const light = tsl.vec3(tsl.overrideNodes(overrides, lit)).toVar()
        this.fragment.call('finishColor', light)
        return light
      },
      setupOutput: (builder, color) => {
        const output = own.setupOutput.call(extended, builder, color).toVar()
        this.fragment.call('finishOutput', output)
        return output
      },
    }
    return Object.assign(extended, steps) as unknown as NodeMaterial
  }
}
