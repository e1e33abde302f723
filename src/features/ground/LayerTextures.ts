import { Color, type Texture, type Vector4 } from 'three'
import { LAYER_MAPS } from '../../core/description/layerLook'
import type { NamedLayer } from '../../core/description/names'
import type { LayerProps } from '../../core/description/types'
import { AssetRef } from '../../engine/assets/AssetCache'
import { wantTexture } from '../../engine/assets/wantTexture'
import type { CoverStyle } from '../../engine/environment/GroundPalette'
import type { RenderContext } from '../../engine/RenderContext'
import { GROUND_PRESETS } from '../../species/ground/groundPresets'
import { loadPresets, type PresetImages } from '../../species/ground/loadPresets'
import { bytesOf, type Slice } from './slices'

const DEFAULT_MAP_SIZE = 4
/** A map's offset from the anchor wraps after this many repeats. This must match `layerMaps.glsl`. */
const ANCHOR_REPEATS = 4096
const WHITE = 0xffffff
const ROCK: LayerProps = { preset: 'rock' }

/** The texture arrays from which one back end's ground reads. */
export interface LayerArrays {
  /** The colour, map and style of the rock on steep ground. */
  readonly rock: readonly [color: Vector4, map: Vector4, style: Vector4]
  /** The memory that the user's maps take. */
  readonly bytes: number
  /** `presets` is null while they are being painted. `isLoading` says that more slices will follow. */
  set(presets: Texture | null | undefined, slices: Slice[], isLoading: boolean): void
  /** Returns the number by which the shader finds a slice, or −1 if it is not packed yet. */
  placeOf(slice: Slice): number
  /** Packs what has changed. It must not be called during three's render. */
  update(): void
  restore(): void
  dispose(): void
}

type Uniforms = Pick<CoverStyle, 'color' | 'map' | 'style'>

interface LayerMaterial {
  props: LayerProps
  uniforms: Uniforms
  /** The textures that have loaded, in the order of `LAYER_MAPS`. */
  maps: (Texture | undefined)[]
}

/** Loads the layers' presets and maps and the grasses' colour maps, and writes where they are into the palette. */
export class LayerTextures {
  private readonly presetRef: AssetRef<PresetImages>
  private presets: PresetImages | undefined
  private hasPresets = false
  private refs = new Map<string, AssetRef<Texture>>()
  private materials: LayerMaterial[] = []
  private isLoading = false
  /** Each map that follows the anchor, and after how many repeats its place wraps. */
  private placed: { map: Vector4; period: number }[] = []
  /** The user's textures, with the widths that they had when they were last placed. They may have no image yet. */
  private watched: { texture: Texture; width: number }[] = []

  constructor(
    private readonly context: RenderContext,
    private readonly arrays: LayerArrays,
  ) {
    this.presetRef = new AssetRef(context.assets)
  }

  get bytes(): number {
    const { width = 0, height = 0, depth = 0 } = this.presets?.texture.image ?? {}
    return this.arrays.bytes + bytesOf(width, height, depth)
  }

  /**
   * Call it once the grasses have been set. `hasRock` says whether some ground is steep enough for the default rock.
   */
  set(layers: readonly NamedLayer[], hasRock: boolean): void {
    const { palette, viewer } = this.context.environment
    const { savesMemory } = viewer.view
    const previous = this.refs
    this.refs = new Map()
    this.isLoading = false
    this.materials = layers.map((layer) => ({
      props: layer,
      uniforms: palette.styleOf({ kind: 'layer', name: layer.name }),
      maps: LAYER_MAPS.map((prop) => this.wantMap(layer, prop, previous)),
    }))
    for (const [key, ref] of previous) if (!this.refs.has(key)) ref.release()
    const [color, map, style] = this.arrays.rock
    if (hasRock) this.materials.push({ props: ROCK, uniforms: { color, map, style }, maps: [] })

    const names = [...new Set(this.materials.flatMap(({ props }) => props.preset ?? []))].sort()
    this.hasPresets = names.length > 0
    this.presets = this.hasPresets
      ? this.presetRef.want(['presets', names, savesMemory], () => loadPresets(names, savesMemory))
      : this.presetRef.release()
    this.place()
    this.arrays.update()
  }

  update(): void {
    const { watched } = this
    let hasResized = false
    for (let index = 0; index < watched.length; index++)
      hasResized ||= (watched[index].texture.width || 0) !== watched[index].width
    if (hasResized) this.place()
    this.arrays.update()
  }

  followAnchor(): void {
    const { anchor } = this.context.environment
    for (let index = 0; index < this.placed.length; index++) {
      const { map, period } = this.placed[index]
      map.z = (anchor.x * map.y) % period
      map.w = (anchor.z * map.y) % period
    }
  }

  restore(): void {
    this.arrays.restore()
  }

  dispose(): void {
    for (const ref of [this.presetRef, ...this.refs.values()]) ref.release()
    this.arrays.dispose()
  }

  private wantMap(layer: NamedLayer, prop: (typeof LAYER_MAPS)[number], previous: typeof this.refs) {
    if (layer[prop] === undefined) return undefined
    const label = `the ${prop} of the layer "${layer.name}"`
    const ref = previous.get(label) ?? new AssetRef(this.context.assets)
    this.refs.set(label, ref)
    try {
      const texture = wantTexture(ref, layer[prop], label, prop === 'map')
      this.isLoading ||= !texture
      return texture
    } catch (error) {
      this.context.reportError(error, { layer: layer.name })
    }
  }

  /** Returns the preset's colour slice in its array, or −1. Its detail slice follows that. */
  private presetSlice({ preset }: LayerProps): number {
    return Math.max(2 * (this.presets?.names.indexOf(preset!) ?? -1), -1)
  }

  /**
   * Returns the colour slice and the detail slice of a layer's own maps. Each is undefined until its sources have
   * loaded.
   */
  private slicesOf({ props, maps }: LayerMaterial): (Slice | undefined)[] {
    const first = this.presetSlice(props)
    return [LAYER_MAPS.slice(0, 2), LAYER_MAPS.slice(2)].map((names, index) => {
      const sources = names.map((name) => maps[LAYER_MAPS.indexOf(name)])
      const isWhole = names.every((name, at) => !props[name] || sources[at]?.width) && (first >= 0 || !props.preset)
      if (!isWhole || !sources.some(Boolean)) return undefined
      const loaded = sources.filter((_, at) => typeof props[names[at]] === 'string') as Texture[]
      return {
        sources,
        loaded,
        isDetail: index > 0,
        base: props.preset && { name: props.preset, slice: first + index },
      }
    })
  }

  private place(): void {
    const { arrays, materials } = this
    const { colorMaps } = this.context.environment.palette
    this.watched = [...materials.flatMap(({ maps }) => maps), ...colorMaps.map(({ texture }) => texture)].flatMap(
      (texture) => (texture ? { texture, width: texture.width || 0 } : []),
    )
    const layerSlices = materials.map((material) => this.slicesOf(material))
    const grassSlices = colorMaps.map(({ texture }) =>
      texture?.width ? { sources: [texture], isDetail: false } : undefined,
    )
    const slices = [...layerSlices.flat(), ...grassSlices].flatMap((slice) => slice ?? [])
    arrays.set(this.hasPresets ? (this.presets?.texture ?? null) : undefined, slices, this.isLoading)

    const placeOf = (slice: Slice | undefined) => (slice ? arrays.placeOf(slice) : -1)
    this.placed = []
    materials.forEach((material, index) => this.describe(material, layerSlices[index].map(placeOf)))
    colorMaps.forEach(({ map, size }, index) => {
      this.placed.push({ map: map.set(placeOf(grassSlices[index]), 0.5 / size, 0, 0), period: 1 })
    })
  }

  /** Fills a layer's uniforms, as `layerMaps.glsl` describes them. */
  private describe({ props, uniforms: { color, map, style } }: LayerMaterial, [ownColor, ownDetail]: number[]): void {
    const preset = props.preset && GROUND_PRESETS[props.preset]
    const first = this.presetSlice(props)
    const showsMap = ownColor >= 0 && props.map !== undefined
    const average = showsMap ? WHITE : preset?.color
    if (props.color === undefined && average !== undefined) {
      const { r, g, b } = new Color(average)
      color.set(r, g, b, color.w)
    }
    const isRegular = props.tiling === 'regular'
    const hasHeight = ownColor >= 0 ? props.displacementMap !== undefined : first >= 0
    map.set(ownColor >= 0 ? ownColor : first, 1 / (props.mapSize ?? preset?.size ?? DEFAULT_MAP_SIZE), 0, 0)
    style.set(
      ownDetail >= 0 || first < 0 ? ownDetail : first + 1,
      Number(hasHeight),
      preset && first >= 0 && !showsMap ? preset.enlarged : 0,
      Number(isRegular),
    )
    this.placed.push({ map, period: isRegular && !preset ? 1 : ANCHOR_REPEATS })
  }
}
