import { DataArrayTexture, LinearFilter, MeshStandardMaterial, Uniform, Vector4 } from 'three'
import type { CoverMap } from '../../../streaming/jobs/groundCover'
import type { Field } from '../../Field'
import fieldGlsl from '../chunks/field.glsl?raw'
import shadeGlsl from '../chunks/shade.glsl?raw'
import turfGlsl from '../chunks/turf.glsl?raw'
import { MATTE_LIGHT, patchMaterial } from '../patchMaterial'
import fragmentGlsl from './ground.frag.glsl?raw'
import vertexGlsl from './ground.vert.glsl?raw'
import type { Palette } from '../../ground/Palette'

const UNUSED = new Vector4()

/** The default ground. Each tile has its own, for its cover map; they share one program. */
export class GroundMaterial {
  readonly material = new MeshStandardMaterial({ name: 'Sward ground', roughness: 1 })
  /** As `ground.vert.glsl` describes `groundTile`. */
  readonly place = new Vector4()
  private readonly texture: DataArrayTexture

  constructor({ channels, cover, coverSize }: CoverMap, field: Field, palette: Palette) {
    const images = cover.length / (4 * coverSize * coverSize)
    this.texture = new DataArrayTexture(cover, coverSize, coverSize, images)
    this.texture.minFilter = this.texture.magFilter = LinearFilter
    this.texture.needsUpdate = true

    const slots = Array.from({ length: 4 * images }, (_, slot) => channels.at(slot))
    const styles = slots.map((channel) => channel && palette.styleOf(channel))
    this.material.defines = {
      ...this.material.defines,
      COVER_SLOTS: slots.length,
    }
    this.material.onBeforeRender = (_renderer, _scene, camera) => field.shadowSpace.follow(camera)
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
        coverStyles: new Uniform(styles.map((style) => style?.style ?? UNUSED)),
      },
      vertex: { common: vertexGlsl, begin_vertex: 'passGround();' },
      fragment: {
        common: [fieldGlsl, turfGlsl, shadeGlsl, fragmentGlsl].join('\n'),
        lights_physical_pars_fragment: MATTE_LIGHT,
        color_fragment: 'diffuseColor.rgb *= groundColor();',
      },
    })
  }

  dispose(): void {
    this.material.dispose()
    this.texture.dispose()
  }
}
