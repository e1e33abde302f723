import { DoubleSide } from 'three'
import { GlslNodeMaterial } from '../../../backends/webgpu/GlslNodeMaterial'
import { createVertexOutput, ShaderGraph } from '../../../backends/webgpu/ShaderGraph'
import { toNode } from '../../../backends/webgpu/translator/values'
import { tsl, type MeshBuilder } from '../../../backends/webgpu/tsl'
import fragmentGlsl from '../glsl/sky.frag.glsl?raw'
import vertexShader from '../glsl/sky.vert.glsl?raw'

/** Metres to the sky, for motion vectors. From there it moves only as the camera turns. */
const SKY_DISTANCE = 1e5

/** Draws the sky on one triangle that fills the picture at the far plane. */
export class SkyNodeMaterial extends GlslNodeMaterial {
  constructor() {
    const fragmentShader = `#include <lights_pars_begin>\n${fragmentGlsl}`
    super({ name: 'Sward sky', vertexShader, fragmentShader, side: DoubleSide, depthWrite: false })
  }

  override setup(builder: MeshBuilder): void {
    const graph = new ShaderGraph(builder, this)
    const gl_Position = createVertexOutput('vec4')
    super.setup.call(
      Object.assign(Object.create(this), {
        setupPosition() {
          const shader = graph.translate('vertex', { variables: { gl_Position } })
          shader.call('main')
          tsl.positionLocal.assign(toNode(shader.global('vDirection')).mul(SKY_DISTANCE).add(tsl.cameraPosition))
          tsl.positionPrevious.assign(tsl.positionLocal)
        },
        setupModelViewProjection: () => gl_Position,
        // The far plane is the same in a logarithmic depth buffer.
        setupDepth() {},
        setupNormal: () => tsl.vec3(0, 0, 1),
        setupDiffuseColor: () =>
          graph.translate('fragment', { variables: { gl_FragColor: tsl.diffuseColor } }).call('main'),
      }),
      builder,
    )
  }
}
