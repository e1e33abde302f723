import type { Texture } from 'three'
import type { NamedLayer } from '../../core/description/names'
import { AssetRef } from '../../engine/assets/AssetCache'
import { wantTexture } from '../../engine/assets/wantTexture'
import { COVER_KINDS } from '../../engine/environment/GroundPalette'
import { parseColor } from '../../engine/plants/colors'
import type { RenderContext } from '../../engine/RenderContext'

const DEFAULT_MAP_SIZE = 4
/** The colour of a layer while its map is loading. */
const EARTH = 0x6b5a45

/** Writes each layer's colour and map into the ground's palette. */
export class LayerColors {
  private readonly maps = new Map<string, AssetRef<Texture>>()

  constructor(private readonly context: Pick<RenderContext, 'assets' | 'environment' | 'reportError'>) {}

  set(layers: readonly NamedLayer[]): void {
    for (const layer of layers) {
      try {
        this.paint(layer)
      } catch (error) {
        this.context.reportError(error, { layer: layer.name })
      }
    }
    for (const [name, map] of this.maps)
      if (!layers.some((layer) => layer.name === name) && this.maps.delete(name)) map.release()
  }

  dispose(): void {
    this.set([])
  }

  private paint({ name, color, map, mapSize = DEFAULT_MAP_SIZE }: NamedLayer): void {
    const { palette } = this.context.environment
    if (!this.maps.has(name)) this.maps.set(name, new AssetRef(this.context.assets))
    const texture = wantTexture(this.maps.get(name)!, map, `the map of the layer "${name}"`)
    if (color === undefined && map === undefined) return
    const style = palette.styleOf({ kind: 'layer', name })
    const { r, g, b } = parseColor(color ?? (texture ? 0xffffff : EARTH), `the color of the layer "${name}"`)
    style.color.set(r, g, b, COVER_KINDS.layer)
    if (map) palette.setMap(style, { source: map, texture, size: mapSize, isMirrored: false })
  }
}
