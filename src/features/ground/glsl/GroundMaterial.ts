import { DataArrayTexture, LinearFilter, MeshStandardMaterial, Uniform, Vector4 } from 'three'
import type { GroundTile } from '../../../streaming/jobs/buildGround'
import type { RenderContext } from '../../../engine/RenderContext'
import environmentGlsl from '../../../backends/webgl/chunks/environment.glsl?raw'
import shadeGlsl from '../../../backends/webgl/chunks/shade.glsl?raw'
import turfGlsl from '../../../backends/webgl/chunks/turf.glsl?raw'
import { MATTE_LIGHT, patchMaterial } from '../../../backends/webgl/patchMaterial'
import bareGlsl from './bareGround.glsl?raw'
import fragmentGlsl from './ground.frag.glsl?raw'
import vertexGlsl from './ground.vert.glsl?raw'
import mapsGlsl from './layerMaps.glsl?raw'
import spotGlsl from './spot.glsl?raw'
import type { GroundPalette } from '../../../engine/environment/GroundPalette'

const UNUSED = new Vector4()

/** `bareGround.glsl` shows no rock where the normal's y is above this. */
const TOO_LEVEL_FOR_ROCK = 0.92

/** Most of a meadow is one grass on gentle slopes, which needs half the shader. */
function isOnlyTurf({ channels, cover, coverSize, normals }: GroundTile): boolean {
  const isCovered = channels.length === 1 && channels[0].kind === 'grass' && coverSize === 1 && cover[0] === 255
  return isCovered && normals.every((value, at) => at % 3 !== 1 || value > TOO_LEVEL_FOR_ROCK)
}

/** The default ground. Each tile has its own, for its cover map; they share a few programs. */
export class GroundMaterial {
  readonly material = new MeshStandardMaterial({ name: 'Sward ground', roughness: 1 })
  /** As `ground.vert.glsl` describes `groundTile`. */
  readonly place = new Vector4()
  /** Equal for those that share a program; undefined until it has been drawn, and so holds that program. */
  program: string | undefined
  private readonly texture: DataArrayTexture

  constructor(tile: GroundTile, field: RenderContext, palette: GroundPalette) {
    const { channels, cover, coverSize } = tile
    const images = cover.length / (4 * coverSize * coverSize)
    this.texture = new DataArrayTexture(cover, coverSize, coverSize, images)
    this.texture.minFilter = this.texture.magFilter = LinearFilter
    this.texture.needsUpdate = true

    const slots = Array.from({ length: 4 * images }, (_, slot) => channels.at(slot))
    const styles = slots.map((channel) => channel && palette.styleOf(channel))
    const tones = channels.filter(({ kind }) => kind === 'tone')
    const defines = { COVER_SLOTS: slots.length, TONES: tones.length, ONLY_TURF: isOnlyTurf(tile) }
    const program = JSON.stringify(defines)
    Object.assign(this.material.defines!, defines)
    this.material.onBeforeRender = (_renderer, _scene, camera) => {
      this.program = program
      field.shadowSpace.follow(camera)
    }
    field.adopt(this.material)
    patchMaterial(this.material, {
      key: 'ground',
      shadowSpace: field.shadowSpace,
      uniforms: {
        ...field.uniforms,
        groundTile: new Uniform(this.place),
        layerMaps: palette.maps,
        coverMap: new Uniform(this.texture),
        coverCount: new Uniform(channels.length),
        coverSharpness: new Uniform(slots.map((channel) => channel?.sharpness ?? 1)),
        coverColors: new Uniform(styles.map((style) => style?.color ?? UNUSED)),
        coverMaps: new Uniform(styles.map((style) => style?.map ?? UNUSED)),
        coverGradients: new Uniform(tones.flatMap(({ name }) => palette.styleOf({ kind: 'grass', name }).gradient)),
        coverStyles: new Uniform(styles.map((style) => style?.style ?? UNUSED)),
      },
      vertex: { common: vertexGlsl, begin_vertex: 'passGround();' },
      fragment: {
        common: [environmentGlsl, turfGlsl, shadeGlsl, spotGlsl, bareGlsl, mapsGlsl, fragmentGlsl].join('\n'),
        lights_physical_pars_fragment: MATTE_LIGHT,
        color_fragment: 'diffuseColor.rgb *= groundColor();',
      },
    })
  }

  /** Leaves the material to its caller. */
  disposeCover(): void {
    this.texture.dispose()
  }
}
