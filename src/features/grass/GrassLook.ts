import type { Vector3, Vector4 } from 'three'
import { spanOf } from '../../core/planting/traits'
import { BLADES_PER_CARD } from '../../core/presets'
import type { CoverStyle } from '../../engine/environment/GroundPalette'
import { bladeRanges } from '../../streaming/jobs/bladeRecord'
import { Thinning } from '../../streaming/Thinning'
import { GrassColors } from './GrassColors'
import type { GrassLookInput } from './GrassLookInput'
import { stripesOf } from './stripes'

/** The number of floats for each grass. It must match `grassLayer.glsl`. */
export const GRASS_FLOATS = 104
const THINNING_AT = 12
const COLOR_MAP_AT = 28
const STRIPES_AT = 100

/** Thinning starts where a blade is about this many times as far away as it is wide: under three pixels. */
const FULL_UNTIL_WIDTHS = 200
const CARDS_FULL_UNTIL_WIDTHS = 22
/** However dense the grass is, about the square of this many blades are drawn unthinned. */
const MAX_UNTHINNED = 90
const KNEE = 16
const FAR = 90
const STRAIGHT_FROM_HEIGHTS = 18
/** A line of sight must cross about this many blades for the ground not to show through. */
const ENOUGH_LAYERS = 11
const NEVER = 1e9

/**
 * The uniform values that draw one grass as blades, or as cards. Changing them builds no tile and compiles no shader.
 */
export class GrassLook {
  readonly values = new Float32Array(GRASS_FLOATS)
  readonly thinning = new Thinning()
  /** How far the largest possible plant reaches from its root, and how far it spreads sideways, in metres. */
  readonly tallest: number
  readonly widest: number
  /** The apparent distance in metres beyond which the simplest level of detail is drawn. */
  readonly simpleFrom: number
  /** The two distances between which this look fades in, and the two between which it fades out, in metres. */
  readonly handover: number[]
  /** Below the viewing angle with this sine, blades hide each other and fewer are drawn. At 0, all are drawn. */
  readonly hiddenBelow: number
  readonly hasGradient: boolean
  readonly isTilted: boolean
  readonly stripes: Vector4
  private readonly colors: GrassColors
  private readonly groundCoverage: number
  private cover: CoverStyle | undefined

  constructor(readonly input: GrassLookInput) {
    const { props, plan, cardAtlas, colorMap, thinningDistanceScale, isEven } = input
    const { height, patchiness, cardsFrom } = props
    const takesOver = cardAtlas !== undefined && cardsFrom !== undefined
    const width = cardAtlas && (takesOver || props.width === undefined) ? height * cardAtlas.aspect : props.width!
    const density = plan.density / (takesOver ? BLADES_PER_CARD : 1)
    const ranges = bladeRanges(plan.traits)
    const scale = (ranges.width[0] + ranges.width[1]) / 2
    const [shortest, longest] = spanOf(plan.traits.verticalScale ?? plan.traits.horizontalScale)
    const usualHeight = (height * (Math.max(shortest, 0) + longest)) / 2
    this.tallest = ranges.height[1] * height * (1.1 + 0.3 * patchiness)
    this.widest = cardAtlas ? width * ranges.width[1] : 0
    this.stripes = stripesOf(props.stripes)
    this.isTilted = ranges.tilt[1] > 0

    const affordable = ((cardAtlas ? 0.6 : 1) * MAX_UNTHINNED) / Math.sqrt(density + 1e-9)
    const legible = Math.max((cardAtlas ? CARDS_FULL_UNTIL_WIDTHS : FULL_UNTIL_WIDTHS) * width * scale, 3)
    const { thinning } = this
    thinning.density = density
    thinning.reach = props.fadeDistance
    thinning.dissolves = !props.alphaBlend
    thinning.full = thinningDistanceScale * Math.min(legible, affordable)
    thinning.knee = thinningDistanceScale * Math.max(cardAtlas ? 2 * KNEE : KNEE, legible)
    // Plants from a list of points are never thinned, because the user has placed each one.
    if (plan.population.technique === 'points') thinning.full = thinning.knee = NEVER
    thinning.far = Math.max(FAR, thinning.knee)
    this.simpleFrom = cardAtlas
      ? thinningDistanceScale * Math.min(legible, affordable)
      : Math.min(STRAIGHT_FROM_HEIGHTS * height * scale, 1.65 * affordable)
    const sideArea = density * width * scale * usualHeight
    this.hiddenBelow = cardAtlas || props.alphaBlend || !isEven ? 0 : sideArea / ENOUGH_LAYERS
    // The cards are all there before the first blade goes, so the field never thins between them.
    const from = cardsFrom ?? NEVER
    this.handover = takesOver ? [0.55 * from, from, NEVER, 2 * NEVER] : [-2, -1, 0.8 * from, 1.35 * from]

    const { root, tip, tints, rootShade } = (this.colors = new GrassColors(input))
    this.hasGradient = tints.length > 1

    const extent = ([min, max]: readonly number[], factor = 1) => [min * factor, (max - min) * factor]
    this.values.set([
      ...[
        [usualHeight, height * ranges.height[1]],
        extent(ranges.width, width),
        extent(ranges.bend),
        extent(ranges.frequency),
      ].flat(),
      ...[...extent(ranges.tilt), props.droop, props.seedHeads],
      ...[thinning.full, thinning.knee, thinning.far, density],
      ...[Math.max(thinning.reach, 1e-3), this.simpleFrom, patchiness, tints.length - 1],
      ...[...root, props.shadowDistance!, ...tip, rootShade],
      ...[colorMap ? 0.5 / colorMap.size : 0, 0, 0, this.hiddenBelow],
      ...this.handover,
      ...tints.flatMap((color) => [...color, 0]),
    ])

    this.groundCoverage = density * width * scale * Math.max(height * scale, 0.3) * (cardAtlas ? 1.2 : 2.5)
  }

  /** Tells the ground how this grass colours it. */
  paint(cover: CoverStyle): void {
    this.cover = cover
    this.colors.paint(cover)
    cover.stripes.copy(this.stripes)
    cover.hiddenBelow.value = this.hiddenBelow
    cover.style.set(this.thinning.reach, this.thinning.full, this.input.props.patchiness, this.groundCoverage)
  }

  /** Copies the level of detail that the memory budget has set on the grass's tiles. */
  setDetail(tiles: Thinning): void {
    const { thinning, values } = this
    thinning.detail = tiles.detail
    values[THINNING_AT] = thinning.full * tiles.detail
    values[THINNING_AT + 1] = thinning.knee * tiles.detail
    values[THINNING_AT + 2] = thinning.far * tiles.detail
    if (this.cover) this.cover.style.y = tiles.full * tiles.detail
  }

  /** Updates the offsets of the colour map and the stripes for a new anchor. The map is centred on the origin, with its top toward −Z. */
  follow(anchor: Vector3): void {
    const repeats = this.input.colorMap ? 0.5 / this.input.colorMap.size : 0
    this.values[COLOR_MAP_AT + 1] = (anchor.x * repeats + 0.75) % 1
    this.values[COLOR_MAP_AT + 2] = (anchor.z * repeats + 0.25) % 1
    const { stripes } = this
    stripes.z = (anchor.x * stripes.x + anchor.z * stripes.y) % 1
    stripes.toArray(this.values, STRIPES_AT)
    this.cover?.stripes.copy(stripes)
  }
}
