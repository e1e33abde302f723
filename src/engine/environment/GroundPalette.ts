import { Color, Uniform, Vector4, type Texture, type Vector3 } from 'three'
import type { CoverChannel } from '../../streaming/jobs/coverSources'

/** Each map takes one of the 16 texture units that every GPU has; shadows and the environment need the rest. */
const MAX_MAPS = 8
export const COVER_KINDS = { layer: 0, grass: 1, shade: 2, density: 3, tint: 4, tone: 5 }
const GRADIENT_STOPS = 9

/**
 * How one layer or plant colours the ground. `covers.glsl` describes the fields, as `coverColors`, `coverStyles`,
 * `coverMaps` and `coverGradients`.
 */
export interface CoverStyle {
  color: Vector4
  style: Vector4
  map: Vector4
  gradient: Color[]
  /** The emissive colour of a grass that has shader hooks, and the id of those hooks. */
  hook: Vector4
}

export interface CoverMap {
  /** The prop that names the image. Equal sources share a slot, which they hold while the image loads. */
  source: unknown
  texture: Texture | undefined
  /** The width of one repeat, in metres. */
  size: number
  /** A mirrored map lies centred on the origin, with its top toward −Z. */
  isMirrored: boolean
}

/** What each layer and each plant paints the ground with. Ground tiles hold these styles by reference. */
export class GroundPalette {
  /** The textures of all maps. The array never shrinks, so that removing a map compiles no shader. */
  readonly maps = new Uniform<(Texture | null)[]>([])
  private readonly styles = new Map<string, CoverStyle>()
  private sources: unknown[] = []
  private mapped: { map: Vector4; isMirrored: boolean }[] = []

  styleOf({ kind, name }: Pick<CoverChannel, 'kind' | 'name'>): CoverStyle {
    const key = `${kind} ${name}`
    if (!this.styles.has(key))
      this.styles.set(key, {
        color: new Vector4(0, 0, 0, COVER_KINDS[kind]),
        style: new Vector4(0, 0, 0, 0).setComponent(kind === 'tint' ? Number(name) : 0, 1),
        map: new Vector4(-1),
        hook: new Vector4(0, 0, 0, 0),
        gradient: Array.from({ length: GRADIENT_STOPS }, () => new Color()),
      })
    return this.styles.get(key)!
  }

  /** Called before the features are set. Each of them then sets its maps again. */
  clearMaps(): void {
    this.maps.value.fill(null)
    this.sources = []
    this.mapped = []
    for (const { map } of this.styles.values()) map.x = -1
  }

  setMap({ map }: CoverStyle, { source, texture, size, isMirrored }: CoverMap): void {
    const { sources } = this
    if (!sources.includes(source) && sources.length === MAX_MAPS) {
      throw new Error(
        `Sward: the layers' maps and the grasses' colour maps are more than ${MAX_MAPS} different images. Give some a color instead.`,
      )
    }
    const slot = sources.includes(source) ? sources.indexOf(source) : sources.push(source) - 1
    this.maps.value[slot] = texture ?? null
    map.set(texture ? slot : -1, (isMirrored ? 0.5 : 1) / size, 0, 0)
    this.mapped.push({ map, isMirrored })
  }

  follow(anchor: Vector3): void {
    for (const { map, isMirrored } of this.mapped) {
      map.z = (anchor.x * map.y + (isMirrored ? 0.75 : 0)) % 1
      map.w = (isMirrored ? anchor.z * map.y + 0.25 : -anchor.z * map.y) % 1
    }
  }
}
