import { Color, Uniform, Vector4, type Texture } from 'three'
import type { CoverChannel } from '../../streaming/jobs/coverSources'

export const COVER_KINDS = { layer: 0, grass: 1, shade: 2, density: 3, tint: 4, tone: 5, wet: 9 }
const GRADIENT_STOPS = 9

/**
 * How one layer or plant colours the ground. `covers.glsl` and `spot.glsl` describe the fields, as `coverColors`, `coverStyles`,
 * `coverMaps` and `coverGradients`.
 */
export interface CoverStyle {
  color: Vector4
  style: Vector4
  map: Vector4
  gradient: Color[]
  /** The emissive colour of a grass that has shader hooks, and the id of those hooks. */
  hook: Vector4
  /** A grass's mowing stripes, as `turf.glsl` describes them. */
  stripes: Vector4
  /** The colour that a `<Season>` turns a grass to. */
  season: Vector4
  /** Below the viewing angle with this sine, a grass's blades hide each other. */
  hiddenBelow: Uniform<number>
}

/** A grass's colour map. It lies centred on the origin with its top toward −Z, and is mirrored beyond. */
interface ColorMap {
  /** The `map` of the grass's style, which the ground fills in. */
  map: Vector4
  /** It is undefined while the image loads. */
  texture: Texture | undefined
  /** Its width, in metres. */
  size: number
}

/** What each layer and each plant paints the ground with. Ground tiles hold these styles by reference. */
export class GroundPalette {
  colorMaps: ColorMap[] = []
  private readonly styles = new Map<string, CoverStyle>()

  styleOf({ kind, name }: Pick<CoverChannel, 'kind' | 'name'>): CoverStyle {
    const key = `${kind} ${name}`
    if (!this.styles.has(key))
      this.styles.set(key, {
        color: new Vector4(0, 0, 0, COVER_KINDS[kind]),
        style: new Vector4(0, 0, 0, 0).setComponent(kind === 'tint' ? Number(name) : 0, 1),
        map: new Vector4(-1),
        hook: new Vector4(0, 0, 0, 0),
        season: new Vector4(0, 0, 0, 0),
        hiddenBelow: new Uniform(0),
        stripes: new Vector4(1, 0, 0, 0),
        gradient: Array.from({ length: GRADIENT_STOPS }, () => new Color()),
      })
    return this.styles.get(key)!
  }

  /** Called before the features are set. Each of them then sets its maps again. */
  clearMaps(): void {
    this.colorMaps = []
    for (const { map } of this.styles.values()) map.x = -1
  }
}
