import {
  DataArrayTexture,
  DataTexture,
  LinearFilter,
  LinearMipmapLinearFilter,
  MeshStandardMaterial,
  Uniform,
  Vector3,
  Vector4,
  type Material,
} from 'three'
import { beforeDraw } from '../../../backends/glsl/beforeDraw'
import { coverDefines, COVERS_GLSL, coverUniforms } from '../../../backends/glsl/covers/coverShader'
import lightGlsl from '../../../backends/glsl/covers/surfaceLight.glsl?raw'
import { MATTE_LIGHT } from '../../../backends/glsl/Patch'
import type { Defines, SharedDefines } from '../../../backends/glsl/SharedDefines'
import { glslOf } from '../../../backends/glsl/GlslBackend'
import type { RenderContext } from '../../../engine/RenderContext'
import type { GroundTile } from '../../../streaming/jobs/buildGround'
import type { GroundMaterials, TileMaterial } from '../GroundMaterials'
import { ROCK_BELOW } from '../LayerLooks'
import type { LayerTextures } from '../LayerTextures'
import fragmentGlsl from './ground.frag.glsl?raw'
import vertexGlsl from './ground.vert.glsl?raw'
import reliefGlsl from './relief.glsl?raw'

/**
 * Whether one grass covers the whole tile and it has no steep slope. Such tiles are common, and need half the shader.
 */
function isOnlyTurf({ channels, cover, coverSize, steepestNormal }: GroundTile): boolean {
  const isCovered = channels.length === 1 && channels[0].kind === 'grass' && coverSize === 1 && cover[0] === 255
  return isCovered && steepestNormal >= ROCK_BELOW
}

const slotCount = ({ cover, coverSize }: GroundTile) => cover.length / (coverSize * coverSize)

function definesOf(tile: GroundTile): Defines {
  return { ...coverDefines(tile.channels), ONLY_TURF: isOnlyTurf(tile), RELIEF_MAP: tile.relief.length > 0 }
}

function createReliefMap({ relief, reliefColumns }: GroundTile): DataTexture {
  const map = new DataTexture(relief, reliefColumns, relief.length / 4 / reliefColumns)
  map.magFilter = LinearFilter
  map.minFilter = LinearMipmapLinearFilter
  map.generateMipmaps = map.needsUpdate = true
  return map
}

/** The default ground in GLSL, as an extension of three's standard material. */
export class GroundShaders implements GroundMaterials {
  private readonly defines: SharedDefines
  /**
   * Keeps one used material of each variant alive. Otherwise three would free the program with the last such tile, and
   * compile it again for the next.
   */
  private readonly programHolders = new Map<string, Material>()

  constructor(private readonly context: RenderContext) {
    this.defines = glslOf(context).shaders.groundDefines
  }

  variantOf(tile: GroundTile): string {
    return JSON.stringify(definesOf(tile))
  }

  async loadTextures(): Promise<LayerTextures> {
    return (await import('./GlslLayerArrays')).createLayerTextures(this.context)
  }

  create(tile: GroundTile): TileMaterial {
    const { context } = this
    const coverMap = new DataArrayTexture(tile.cover, tile.coverSize, tile.coverSize, slotCount(tile) / 4)
    coverMap.magFilter = LinearFilter
    coverMap.generateMipmaps = tile.relief.length > 0
    coverMap.minFilter = coverMap.generateMipmaps ? LinearMipmapLinearFilter : LinearFilter
    coverMap.needsUpdate = true
    const reliefMap = createReliefMap(tile)
    const reliefScale = new Vector3(...tile.reliefSteps, 0)
    const place = new Vector4()
    const defines = definesOf(tile)
    let wasDrawn = false

    const material = new MeshStandardMaterial({ name: 'Sward ground', roughness: 1 })
    Object.assign(material.defines!, defines)
    material.onBeforeRender = (_renderer, _scene, camera, _geometry, mesh) => {
      wasDrawn = mesh.parent !== null
      beforeDraw(context, camera)
    }
    this.defines.add(material)
    glslOf(context).patch(material, {
      key: 'ground',
      shared: glslOf(context).shaders,
      uniforms: {
        ...coverUniforms(tile.channels, context.environment.palette),
        groundTile: new Uniform(place),
        coverMap: new Uniform(coverMap),
        reliefMap: new Uniform(reliefMap),
        reliefScale: new Uniform(reliefScale),
      },
      vertex: { common: vertexGlsl, begin_vertex: 'passGround();' },
      fragment: {
        common: [COVERS_GLSL, lightGlsl, fragmentGlsl, reliefGlsl].join('\n'),
        lights_physical_pars_fragment: MATTE_LIGHT,
        color_fragment: 'shadeGround(); shadeHollows(); lightSurface(diffuseColor.rgb, totalEmissiveRadiance);',
        normal_fragment_begin: 'normal = surfaceNormal(normal);',
      },
    })

    const unload = () => {
      coverMap.dispose()
      reliefMap.dispose()
    }
    const dispose = () => {
      unload()
      if (!wasDrawn) return material.dispose()
      const variant = JSON.stringify(defines)
      this.programHolders.get(variant)?.dispose()
      this.programHolders.set(variant, material)
    }
    return { material, place, fade: (share) => void reliefScale.setZ(share), unload, dispose }
  }

  dispose(): void {
    for (const material of this.programHolders.values()) material.dispose()
  }
}
