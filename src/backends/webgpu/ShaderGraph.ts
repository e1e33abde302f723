import type { Group, Light, Material, Mesh } from 'three'
import { ReferenceAttributeNode, type NodeFrame } from 'three/webgpu'
import commonGlsl from './chunks/common.glsl?raw'
import lightLoopGlsl from './chunks/lightLoop.glsl?raw'
import { sceneDaylights } from './sceneDaylight'
import type { SourcedMaterial } from './ShaderSource'
import { Parser } from './translator/Parser'
import { Preprocessor } from './translator/Preprocessor'
import type { Declaration } from './translator/syntax'
import { Translator } from './translator/Translator'
import { Constant, type NativeFunction, type Value } from './translator/values'
import { tsl, type MeshBuilder, type TslNode } from './tsl'
import { UniformBlock } from './UniformBlock'

/** Three's chunks that Sward's shaders rely on. The others do what a node material does by itself, and are left empty. */
const CHUNKS: Record<string, string> = {
  common: commonGlsl,
  lights_fragment_begin: lightLoopGlsl,
  // A node material projects its own vertices, so a plant's shader hands over the point that it has projected.
  // A plant that hides by moving to (2, 2, 2), outside the view, shrinks to a point.
  clipping_planes_vertex: 'localPosition = gl_Position.x == 2.0 && gl_Position.y == 2.0 ? vec3(0.0) : point;',
}

/** What one stage of a material has besides the names that every shader has. */
export interface StageInputs {
  defines?: Record<string, unknown>
  variables?: Record<string, Value>
  functions?: Record<string, NativeFunction>
  /** Whether the stage runs a second time, only for its position, so that what it writes to varyings is dropped. */
  isRepeat?: boolean
}

/** A variable that the fragment stage may read, which three's search for dead code does not know in time. */
export const createVertexOutput = (type: string): TslNode =>
  Object.assign(tsl.property(type), { isDeadCode: () => false })

const isVarying = ({ qualifiers }: Declaration) => !qualifiers.includes('uniform') && !qualifiers.includes('attribute')

/** The translation of one material's GLSL, for one build. It joins the two stages, and binds their inputs. */
export class ShaderGraph {
  readonly instanceMatrix = new ReferenceAttributeNode('instanceMatrix', 'mat4') as unknown as TslNode
  private readonly uniforms: UniformBlock
  private readonly outputs = new Map<string, TslNode>()
  private preprocessor: Preprocessor | undefined

  /** `materialOf` finds the material among those of a draw, since every material with the same key shares this build. */
  constructor(
    readonly builder: MeshBuilder,
    readonly material: SourcedMaterial,
    private readonly materialOf = (frame: NodeFrame) => frame.material as SourcedMaterial,
  ) {
    this.uniforms = new UniformBlock(builder.renderer, (name, frame) =>
      (frame ? materialOf(frame) : material).shaderSource.uniformValue(name),
    )
  }

  /** `WebGPURenderer` does not call a material's `onBeforeRender`, so this does. Call it before anything is translated. */
  callBeforeRender(): void {
    tsl.OnObjectUpdate((frame: NodeFrame) => {
      const { renderer, scene, camera } = frame
      const mesh = frame.object as Mesh
      this.materialOf(frame).onBeforeRender(
        renderer as never,
        scene!,
        camera!,
        mesh.geometry,
        mesh,
        null as unknown as Group,
      )
    })
  }

  /** Whether the stage that was translated last left a macro defined. */
  isDefined(name: string): boolean {
    return this.preprocessor!.isDefined(name)
  }

  /** Starts a stage. The vertex stage comes first. */
  translate(
    stage: 'vertex' | 'fragment',
    { defines, variables = {}, functions = {}, isRepeat }: StageInputs = {},
  ): Translator {
    const { shaderSource } = this.material
    const { patch } = shaderSource
    const daylight = sceneDaylights.get(this.builder.scene!)
    const chunks: Record<string, string | undefined> = { ...CHUNKS, lights_pars_begin: daylight?.glsl }
    const inserted = (place: string) => {
      const glsl = patch?.[stage]?.[place] ?? ''
      return patch?.shared?.expand(glsl) ?? glsl
    }
    this.preprocessor = new Preprocessor({ ...this.builtInDefines(stage), ...this.ownDefines(), ...defines }, (name) =>
      [inserted(`before ${name}`), chunks[name], inserted(name)].join('\n'),
    )
    const shader = new Parser(this.preprocessor.run(shaderSource[`${stage}Shader`])).shader()
    return new Translator(shader, {
      variable: (name) => variables[name] ?? daylight?.variables[name] ?? this.builtInVariable(name, stage),
      nativeFunction: (name) => functions[name] ?? this.givenFunction(name),
      declared: (declaration, length) =>
        isRepeat && isVarying(declaration) ? tsl.property(declaration.type) : this.declared(declaration, length, stage),
    })
  }

  /** As in WebGL, the components that an attribute lacks are those of (0, 0, 0, 1). */
  attribute(name: string, type: string): TslNode {
    const given = this.builder.geometry.getAttribute(name)?.itemSize ?? 0
    const wanted = Number(/\d/.exec(type) ?? 1)
    if (given >= wanted) return tsl.attribute(name, type)
    const present = given > 0 ? [tsl.attribute(name, given === 1 ? 'float' : `vec${given}`)] : []
    return tsl[type](...present, ...[0, 0, 0, 1].slice(given, wanted))
  }

  /** A uniform whose value is a function stands for a GLSL function of that name. */
  private givenFunction(name: string): NativeFunction | undefined {
    const value = this.material.shaderSource.uniformValue(name)
    return typeof value === 'function' ? (value as NativeFunction) : undefined
  }

  private declared(declaration: Declaration, length: number | undefined, stage: string): Value {
    const { qualifiers, type, name } = declaration
    if (qualifiers.includes('uniform')) return this.uniforms.get(declaration, length)
    if (qualifiers.includes('attribute')) return this.attribute(name, type)
    if (!this.outputs.has(name)) this.outputs.set(name, createVertexOutput(type))
    if (stage === 'vertex') return this.outputs.get(name)!
    const varying = tsl.varying(this.outputs.get(name)) as TslNode & {
      setInterpolation(type: string, sampling?: string): void
    }
    if (qualifiers.includes('flat')) varying.setInterpolation('flat', 'either')
    if (qualifiers.includes('centroid')) varying.setInterpolation('perspective', 'centroid')
    return varying
  }

  /** A material may inherit defines, as those of users' models do. */
  private ownDefines(): Record<string, unknown> {
    const defines: Record<string, unknown> = {}
    for (const name in this.material.defines) defines[name] = this.material.defines[name]
    return defines
  }

  private builtInDefines(stage: string): Record<string, unknown> {
    const { builder } = this
    const { renderer } = builder
    const material: Material = this.material
    const lights: Light[] = builder.lightsNode?.getLights() ?? []
    return {
      attribute: stage === 'vertex' && 'attribute',
      ALPHA_TO_COVERAGE: material.alphaToCoverage && renderer.currentSamples > 0,
      USE_COLOR: material.vertexColors,
      USE_SHADOWMAP: renderer.shadowMap.enabled && lights.some(({ castShadow }) => castShadow),
      USE_REVERSED_DEPTH_BUFFER: renderer.reversedDepthBuffer,
    }
  }

  private builtInVariable(name: string, stage: string): Value | undefined {
    const isVertex = stage === 'vertex'
    switch (name) {
      case 'position':
      case 'color':
        return this.attribute(name, 'vec3')
      case 'normal':
        return isVertex ? this.attribute(name, 'vec3') : tsl.normalView
      case 'uv':
        return this.attribute(name, 'vec2')
      case 'instanceMatrix':
        return this.instanceMatrix
      case 'modelViewMatrix':
        return tsl.highpModelViewMatrix
      case 'normalMatrix':
        return tsl.highpModelNormalViewMatrix
      case 'viewMatrix':
        return tsl.cameraViewMatrix
      case 'projectionMatrix':
        return tsl.cameraProjectionMatrix
      case 'cameraPosition':
        return tsl.cameraPosition
      case 'isOrthographic':
        return tsl.equal(tsl.cameraProjectionMatrix.element(3).w, 1)
      case 'gl_VertexID':
        return tsl.int(tsl.vertexIndex)
      case 'gl_InstanceID':
        return tsl.int(tsl.instanceIndex)
      case 'gl_FrontFacing':
        return tsl.frontFacing
      // WebGL counts rows from the bottom, and a dither must pick the same pixels on both renderers.
      case 'gl_FragCoord':
        return tsl.vec4(tsl.screenCoordinate.x, tsl.screenSize.y.sub(tsl.screenCoordinate.y), 0, 1)
      // Three's light loop passes these on, whether or not the shader has them.
      case 'material':
      case 'reflectedLight':
        return new Constant('bool', 0)
    }
  }
}
