import { RepeatWrapping, SRGBColorSpace, TextureLoader, Uniform, Vector4, type Texture, type Vector3 } from 'three'
import type { NamedLayer } from '../../core/description/names'
import type { CoverChannel } from '../../streaming/jobs/groundCover'
import { parseColor } from '../colors'

/** Each map takes one of the 16 texture units that every GPU has; shadows and the environment need the rest. */
const MAX_MAPS = 8
const DEFAULT_MAP_SIZE = 4

/** As `ground.frag.glsl` describes `coverColors` and `coverStyles`. Tiles hold these by reference. */
export interface CoverStyle {
  color: Vector4
  style: Vector4
}

export interface PaletteEvents {
  onLoad(): void
  onError(error: unknown): void
}

/** What each layer and each grass paints the ground with. */
export class Palette {
  readonly maps = new Uniform<Texture[]>([])
  /** Maps that are still loading. */
  loading = 0
  private readonly styles = new Map<string, CoverStyle>()
  private mapped: CoverStyle[] = []
  private readonly loaded = new Map<string, Texture>()

  constructor(private readonly events: PaletteEvents) {}

  styleOf({ kind, name }: Pick<CoverChannel, 'kind' | 'name'>): CoverStyle {
    const key = `${kind} ${name}`
    if (!this.styles.has(key)) this.styles.set(key, { color: new Vector4(), style: new Vector4(-1) })
    return this.styles.get(key)!
  }

  setLayers(layers: readonly NamedLayer[]): void {
    const maps = [...new Set(layers.flatMap((layer) => layer.map ?? []))] as (string | Texture)[]
    if (maps.length > MAX_MAPS)
      throw new Error(
        `Sward: the layers use ${maps.length} different maps, and the limit is ${MAX_MAPS}. Give some a color instead.`,
      )
    for (const [url, texture] of this.loaded) if (!maps.includes(url) && this.loaded.delete(url)) texture.dispose()
    this.maps.value = maps.map((map) => (typeof map === 'string' ? this.load(map) : map))
    this.mapped = []
    for (const { name, color, map, mapSize = DEFAULT_MAP_SIZE } of layers) {
      if (color === undefined && map === undefined) continue
      const entry = this.styleOf({ kind: 'layer', name })
      const { r, g, b } = parseColor(color ?? 0xffffff, `the color of the layer "${name}"`)
      entry.color.set(r, g, b, 0)
      entry.style.set(maps.indexOf(map as string), 1 / mapSize, 0, 0)
      if (map) this.mapped.push(entry)
    }
  }

  follow(anchor: Vector3): void {
    for (const { style } of this.mapped) {
      style.z = (anchor.x * style.y) % 1
      style.w = (-anchor.z * style.y) % 1
    }
  }

  dispose(): void {
    for (const texture of this.loaded.values()) texture.dispose()
    this.loaded.clear()
  }

  private load(url: string): Texture {
    const known = this.loaded.get(url)
    if (known) return known
    this.loading++
    const finish = (error?: Error) => {
      this.loading--
      if (error && this.loaded.has(url)) this.events.onError(error)
      else this.events.onLoad()
    }
    const failure = new Error(
      `Sward: the layer map ${url.slice(0, 200)} could not be loaded as an image. Check the URL, and that another origin allows CORS.`,
    )
    const texture = new TextureLoader().load(
      url,
      () => finish(),
      undefined,
      () => finish(failure),
    )
    texture.colorSpace = SRGBColorSpace
    texture.wrapS = texture.wrapT = RepeatWrapping
    texture.anisotropy = 8
    this.loaded.set(url, texture)
    return texture
  }
}
