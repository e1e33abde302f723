import { isPainted } from '../../core/description/layerLook'
import type { NamedLayer } from '../../core/description/names'
import { COVER_KINDS } from '../../engine/environment/GroundPalette'
import { parseColor } from '../../engine/plants/colors'
import type { RenderContext } from '../../engine/RenderContext'

/** The colour of a layer that has none of its own, such as one whose map is still loading. */
const EARTH = 0x6b5a45

/** Writes each layer's plain colour into the ground's palette. `LayerTextures` then adds the presets and maps. */
export function paintLayers(context: RenderContext, layers: readonly NamedLayer[]): void {
  const { palette } = context.environment
  for (const layer of layers.filter(isPainted)) {
    const { name, color = EARTH } = layer
    const cover = palette.styleOf({ kind: 'layer', name })
    cover.style.set(-1, 0, 0, 0)
    try {
      const { r, g, b } = parseColor(color, `the color of the layer "${name}"`)
      cover.color.set(r, g, b, COVER_KINDS.layer)
    } catch (error) {
      context.reportError(error, { layer: name })
    }
  }
}
