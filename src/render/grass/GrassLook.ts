import { Color, Uniform, Vector2, Vector3, Vector4 } from 'three'
import type { CompletePlant } from '../../core/description/defaults'
import type { GrassProps } from '../../core/description/types'
import type { PlantPlan } from '../../core/plan/Plan'
import { bladeRanges } from '../../streaming/jobs/bladeRecord'
import type { Thinning } from '../../streaming/Thinning'
import { parseColor, Tint } from '../colors'

const DEFAULTS = { height: 0.45, width: 0.022, color: '#35621a', tipColor: '#8fb63c', patchiness: 0.5 }

/** Thinning starts where a blade is about this many times as far away as it is wide: two and a half pixels. */
const FULL_UNTIL_WIDTHS = 250
/** However dense the grass, about the square of this many blades are drawn unthinned. */
const MOST_UNTHINNED = 90
const KNEE = 22
const FAR = 90
const STRAIGHT_FROM_HEIGHTS = 26

/** The uniforms that follow one grass's props, and how it colours the ground. Changing them builds nothing. */
export class GrassLook {
  private readonly tint = new Tint()
  readonly uniforms = {
    ...this.tint.uniforms,
    rootColor: new Uniform(new Color()),
    tipColor: new Uniform(new Color()),
    patchiness: new Uniform(0),
    straightFrom: new Uniform(1),
    heightAndWidthRanges: new Uniform(new Vector4()),
    bendAndFrequencyRanges: new Uniform(new Vector4()),
    tiltRange: new Uniform(new Vector2()),
    thinningSteps: new Uniform(new Vector3()),
    thinningDensity: new Uniform(0),
    thinningReach: new Uniform(1),
  }
  /** As `ground.frag.glsl` describes `coverColors` and `coverStyles`. */
  readonly cover = { color: new Vector4(), style: new Vector4() }
  /** Metres that the tallest blade can reach from its root. */
  tallest = 1

  /** Also sets the distances at which this grass thins. `closeness` above 1 thins it less. */
  set(props: CompletePlant<GrassProps>, plan: PlantPlan, thinning: Thinning, closeness: number): void {
    const { uniforms } = this
    const { height = DEFAULTS.height, width = DEFAULTS.width, patchiness = DEFAULTS.patchiness } = props
    const root = uniforms.rootColor.value.copy(parseColor(props.color ?? DEFAULTS.color, `the color of "${plan.name}"`))
    const tip = uniforms.tipColor.value.copy(
      parseColor(props.tipColor ?? DEFAULTS.tipColor, `the tipColor of "${plan.name}"`),
    )
    if (props.color !== undefined && props.tipColor === undefined)
      tip.copy(root).multiplyScalar(Math.min(2.2, 1 / Math.max(root.r, root.g, root.b, 1e-3)))
    this.tint.set(props.tint, plan.name)
    uniforms.patchiness.value = patchiness

    const ranges = bladeRanges(plan.traits)
    const extent = ([min, max]: readonly number[], scale = 1) => [min * scale, (max - min) * scale]
    uniforms.heightAndWidthRanges.value.fromArray([...extent(ranges.height, height), ...extent(ranges.width, width)])
    uniforms.bendAndFrequencyRanges.value.fromArray([...extent(ranges.bend), ...extent(ranges.frequency)])
    uniforms.tiltRange.value.fromArray(extent(ranges.tilt))
    this.tallest = ranges.height[1] * height * (1.1 + 0.5 * patchiness)

    const scale = (ranges.width[0] + ranges.width[1]) / 2
    const affordable = MOST_UNTHINNED / Math.sqrt(plan.density + 1e-9)
    const legible = Math.max(FULL_UNTIL_WIDTHS * width * scale, 3)
    thinning.full = closeness * Math.min(legible, affordable)
    thinning.knee = closeness * Math.max(KNEE, legible)
    thinning.far = Math.max(FAR, thinning.knee)
    uniforms.thinningSteps.value.set(thinning.full, thinning.knee, thinning.far)
    uniforms.thinningDensity.value = plan.density
    uniforms.thinningReach.value = Math.max(thinning.reach, 1e-3)
    uniforms.straightFrom.value = Math.min(STRAIGHT_FROM_HEIGHTS * height * scale, 2 * affordable)

    // What `blades.frag.glsl` gives a far blade, on average over its area.
    const { r, g, b } = root.clone().lerp(tip, 0.36).multiply(this.tint.mean).multiplyScalar(0.84)
    this.cover.color.set(r, g, b, 1)
    this.cover.style.set(
      thinning.reach,
      thinning.full,
      patchiness,
      plan.density * width * scale * Math.max(height * scale, 0.3) * 2.5,
    )
  }
}
