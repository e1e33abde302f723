import {
  CustomBlending,
  DataArrayTexture,
  LinearFilter,
  MeshStandardMaterial,
  OneFactor,
  REVISION,
  Uniform,
  Vector3,
  type WebGLRenderer,
} from 'three'
import { beforeDraw } from '../../../backends/glsl/beforeDraw'
import { coverDefines, COVERS_GLSL, coverUniforms } from '../../../backends/glsl/covers/coverShader'
import lightGlsl from '../../../backends/glsl/covers/surfaceLight.glsl?raw'
import { MATTE_LIGHT } from '../../../backends/glsl/Patch'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import type { OverlayMaterial, OverlayMaterials, OverlayTile } from '../overlay/OverlayMaterials'
import groundGlsl from './ground.frag.glsl?raw'
import fragmentGlsl from './overlay.frag.glsl?raw'
import vertexGlsl from './overlay.vert.glsl?raw'
import reliefGlsl from './relief.glsl?raw'

/**
 * The overlay is drawn nearer by its depth across this share of a pixel. That is more than the rounding of its
 * vertices, and too little to show it through a path that lies just above.
 */
const DEPTH_OFFSET = 0.0625

/** The ground's own shader, blended over what the user has drawn. */
export class OverlayShaders implements OverlayMaterials {
  constructor(private readonly context: RenderContext) {}

  variantOf({ channels, isTransparent }: OverlayTile): string {
    return JSON.stringify([coverDefines(channels), isTransparent])
  }

  create({ channels, cover, coverSize, isTransparent }: OverlayTile): OverlayMaterial {
    const { context } = this
    const { shaders, renderer } = glslOf(context)
    const coverMap = new DataArrayTexture(cover, coverSize, coverSize, cover.length / (4 * coverSize * coverSize))
    coverMap.minFilter = coverMap.magFilter = LinearFilter
    coverMap.needsUpdate = true
    const corner = new Vector3()

    // With custom blending it can stay among the opaque objects, so that glass and water are drawn over it.
    const material = new MeshStandardMaterial({
      name: 'Sward overlay',
      roughness: 1,
      transparent: isTransparent,
      blending: CustomBlending,
      blendSrcAlpha: OneFactor,
      depthWrite: false,
      polygonOffset: true,
      // For a reversed depth buffer, three turns the offset round by itself from r183 on.
      polygonOffsetFactor:
        REVISION === '182' && (renderer as WebGLRenderer).capabilities.reversedDepthBuffer
          ? DEPTH_OFFSET
          : -DEPTH_OFFSET,
    })
    Object.assign(material.defines!, coverDefines(channels), { OVERLAY: true, DEPTH_OFFSET })
    material.onBeforeRender = (_renderer, _scene, camera) => beforeDraw(context, camera)
    shaders.groundDefines.add(material)
    glslOf(context).patch(material, {
      key: 'overlay',
      shared: shaders,
      uniforms: {
        ...coverUniforms(channels, context.environment.palette),
        overlayCorner: new Uniform(corner),
        coverMap: new Uniform(coverMap),
      },
      vertex: { common: vertexGlsl, project_vertex: 'passOverlay();' },
      fragment: {
        common: [COVERS_GLSL, lightGlsl, groundGlsl, reliefGlsl, fragmentGlsl].join('\n'),
        lights_physical_pars_fragment: MATTE_LIGHT,
        logdepthbuf_fragment: 'offsetDepth();',
        color_fragment:
          'shadeGround(); lightSurface(diffuseColor.rgb, totalEmissiveRadiance); diffuseColor.a = coverOpacity;',
        normal_fragment_begin: 'normal = surfaceNormal(normal);',
      },
    })
    const dispose = () => {
      coverMap.dispose()
      material.dispose()
    }
    return { material, corner, dispose }
  }
}
