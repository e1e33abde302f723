import type { ShaderMaterialParameters } from 'three'
import { GlslNodeMaterial } from './GlslNodeMaterial'
import { setPreciseMatrices } from './preciseMatrices'
import { createVertexOutput, ShaderGraph } from './ShaderGraph'
import { addShadowNodes } from './shadowNodes'
import { tsl, type MeshBuilder, type TslNode } from './tsl'
import { vertexLights } from './vertexLights'

/** Runs the vertex shader, and returns the vertex in the mesh's space. A plant that it skips shrinks to a point. */
function translateVertex(graph: ShaderGraph, lightingNormal = tsl.property('vec3')): TslNode {
  const lights = vertexLights(graph.builder, lightingNormal)
  const localPosition = tsl.vec3(0).toVar()
  const variables = { ...lights.variables, localPosition, gl_Position: tsl.property('vec4') }
  graph.translate('vertex', { ...lights, variables }).call('main')
  return localPosition
}

function translateFragment(graph: ShaderGraph, gl_FragColor = tsl.property('vec4')): void {
  graph.translate('fragment', { variables: { gl_FragColor } }).call('main')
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
          tsl.positionLocal.assign(translateVertex(graph, lightingNormal))
        },
        setupNormal: () => tsl.normalize(tsl.varying(lightingNormal)),
        setupDiffuseColor: () => translateFragment(graph, tsl.diffuseColor),
      }),
      builder,
    )
  }
}
