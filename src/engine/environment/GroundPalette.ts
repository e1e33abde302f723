import { Color, Uniform, Vector4, type Texture, type Vector3 } from 'three'
import type { NamedLayer } from '../../core/description/names'
import type { CoverChannel } from '../../streaming/jobs/coverSources'
import { parseColor } from '../plants/colors'
import { AssetRef, type AssetCache } from '../assets/AssetCache'
import { wantTexture } from '../assets/wantTexture'

/** Each map takes one of the 16 texture units that every GPU has; shadows and the environment need the rest. */
const MAX_MAPS = 8
const DEFAULT_MAP_SIZE = 4
const KINDS = { layer: 0, grass: 1, shade: 2, density: 3, tint: 4, tone: 5 }
const GRADIENT_STOPS = 9

/** As `ground.frag.glsl` describes `coverColors`, `coverStyles`, `coverMaps` and `coverGradients`. Tiles hold these by reference. */
export interface CoverStyle {
  color: Vector4
  style: Vector4
  map: Vector4
  gradient: Color[]
}

/** What each layer and each grass paints the ground with. */
export class GroundPalette {
  readonly maps = new Uniform<Texture[]>([])
  private readonly styles = new Map<string, CoverStyle>()
  private mapped: { map: Vector4; isMirrored: boolean }[] = []
  private readonly loans = new Map<string, AssetRef<Texture>>()

  constructor(private readonly lender: AssetCache) {}

  styleOf({ kind, name }: Pick<CoverChannel, 'kind' | 'name'>): CoverStyle {
    const key = `${kind} ${name}`
    if (!this.styles.has(key))
      this.styles.set(key, {
        color: new Vector4(0, 0, 0, KINDS[kind]),
        style: new Vector4(0, 0, 0, 0).setComponent(kind === 'tint' ? Number(name) : 0, 1),
        map: new Vector4(-1),
        gradient: Array.from({ length: GRADIENT_STOPS }, () => new Color()),
      })
    return this.styles.get(key)!
  }

  /** Starts over: each grass then sets its map again. */
  setLayers(layers: readonly NamedLayer[]): void {
    this.maps.value = []
    this.mapped = []
    for (const { map } of this.styles.values()) map.x = -1
    for (const [name, loan] of this.loans)
      if (!layers.some((layer) => layer.name === name) && this.loans.delete(name)) loan.release()
    for (const { name, color, map, mapSize = DEFAULT_MAP_SIZE } of layers) {
      if (!this.loans.has(name)) this.loans.set(name, new AssetRef(this.lender))
      const texture = wantTexture(this.loans.get(name)!, map, `the map of the layer "${name}"`)
      if (color === undefined && map === undefined) continue
      const entry = this.styleOf({ kind: 'layer', name })
      const { r, g, b } = parseColor(color ?? (texture ? 0xffffff : 0x6b5a45), `the color of the layer "${name}"`)
      entry.color.set(r, g, b, KINDS.layer)
      if (texture) this.setMap(entry, texture, mapSize, false)
    }
  }

  /** A mirrored map lies centred on the origin, with its top toward −Z. */
  setMap({ map }: CoverStyle, texture: Texture, size: number, isMirrored: boolean): void {
    const maps = this.maps.value
    if (!maps.includes(texture) && maps.push(texture) > MAX_MAPS) {
      throw new Error(
        `Sward: the layers' maps and the grasses' colour maps are more than ${MAX_MAPS} different images. Give some a color instead.`,
      )
    }
    map.set(maps.indexOf(texture), (isMirrored ? 0.5 : 1) / size, 0, 0)
    this.mapped.push({ map, isMirrored })
  }

  follow(anchor: Vector3): void {
    for (const { map, isMirrored } of this.mapped) {
      map.z = (anchor.x * map.y + (isMirrored ? 0.75 : 0)) % 1
      map.w = (isMirrored ? anchor.z * map.y + 0.25 : -anchor.z * map.y) % 1
    }
  }

  dispose(): void {
    for (const loan of this.loans.values()) loan.release()
  }
}
