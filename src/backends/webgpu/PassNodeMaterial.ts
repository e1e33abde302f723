import { DoubleSide, type ShaderMaterialParameters } from 'three'
import { GlslNodeMaterial } from './GlslNodeMaterial'
import { createVertexOutput, ShaderGraph } from './ShaderGraph'
import { nativeOf } from './translator/values'
import { deferred, tsl, type MeshBuilder } from './tsl'

/**
 * Draws into an offscreen target, with no camera. Three's node materials read a target's rows from the top and GLSL reads
 * them from the bottom, so it draws upside down.
 */
export class PassNodeMaterial extends GlslNodeMaterial {
  /** Three updates the uniforms of a material for every draw only if it has a node. */
  override contextNode = tsl.context({}) as never

  constructor(parameters: ShaderMaterialParameters) {
    super({ ...parameters, side: DoubleSide })
  }

  override setup(builder: MeshBuilder): void {
    const graph = new ShaderGraph(builder, this)
    const [gl_Position, gl_FragColor] = [createVertexOutput('vec4'), tsl.property('vec4')]
    const fragment = {
      variables: { gl_FragColor, gl_FragCoord: tsl.vec4(tsl.screenCoordinate.xy, 0, 1) },
      functions: { sRGBTransferOETF: nativeOf((color) => tsl.vec4(tsl.sRGBTransferOETF(color.xyz), color.w)) },
    }
    super.setup.call(
      Object.assign(Object.create(this), {
        setupPosition: () => void graph.translate('vertex', { variables: { gl_Position } }).call('main'),
        setupModelViewProjection: () => gl_Position.mul(tsl.vec4(1, -1, 1, 1)),
        fragmentNode: deferred(() => (graph.translate('fragment', fragment).call('main'), gl_FragColor)),
      }),
      builder,
    )
  }
}
