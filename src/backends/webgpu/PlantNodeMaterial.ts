import type { ShaderMaterialParameters } from 'three'
import { GlslNodeMaterial } from './GlslNodeMaterial'
import { writePreviousPosition } from './motionVectors'
import { overrideFunctions } from './overrideMaterial'
import { setPreciseMatrices } from './preciseMatrices'
import { createVertexOutput, ShaderGraph, type StageInputs } from './ShaderGraph'
import { addShadowNodes } from './shadowNodes'
import { tsl, type MeshBuilder, type TslNode } from './tsl'
import { vertexLights } from './vertexLights'

/** Runs the vertex shader, and returns the vertex in the mesh's space. A plant that it skips shrinks to a point. */
function translateVertex(graph: ShaderGraph, inputs: StageInputs = {}, lightingNormal = tsl.property('vec3')): TslNode {
  const lights = vertexLights(graph.builder, lightingNormal)
  const localPosition = tsl.vec3(0).toVar()
  const variables = { ...lights.variables, ...inputs.variables, localPosition, gl_Position: tsl.property('vec4') }
  const functions = { ...lights.functions, ...(inputs.isRepeat && { visitLights: () => {} }) }
  graph.translate('vertex', { ...lights, ...inputs, variables, functions }).call('main')
  return localPosition
}

function translateFragment(graph: ShaderGraph, gl_FragColor = tsl.property('vec4')): void {
  graph
    .translate('fragment', { variables: { gl_FragColor }, functions: overrideFunctions(graph.material) })
    .call('main')
}

/** A plant that lights its own vertices. Three adds the fog, clipping, depth and any further outputs. */
export class PlantNodeMaterial extends GlslNodeMaterial {
  constructor(parameters: ShaderMaterialParameters) {
    super(parameters)
    addShadowNodes(this, { position: translateVertex, mask: translateFragment })
  }

  override setup(builder: MeshBuilder): void {
    const graph = new ShaderGraph(builder, this)
    const lightingNormal = createVertexOutput('vec3')
    setPreciseMatrices(builder)
    super.setup.call(
      Object.assign(Object.create(this), {
        setupPosition() {
          graph.callBeforeRender()
          lightingNormal.assign(tsl.cameraViewMatrix.element(1).xyz)
          tsl.positionLocal.assign(translateVertex(graph, {}, lightingNormal))
          writePreviousPosition(graph, (inputs) => translateVertex(graph, inputs))
        },
        fog: this.fog && !this.defines?.OVERRIDE,
        setupNormal: () => tsl.normalize(tsl.varying(lightingNormal)),
        setupDiffuseColor: () => translateFragment(graph, tsl.diffuseColor),
      }),
      builder,
    )
  }
}
