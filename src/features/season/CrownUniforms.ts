import { Color, Vector4 } from 'three'
import type { Environment } from '../../engine/environment/Environment'
import type { PlantYear } from './PlantYear'
import type { SeasonSettings } from './seasonSettings'

/** No GPU has the uniforms for a canopy with more kinds of tree than this. It must match `season.glsl`. */
const MAX_KINDS = 64
/** The mean colours of bare crowns and of snow, in linear light. */
const TWIGS = /* @__PURE__ */ new Color(0.1, 0.078, 0.062)
const SNOW = /* @__PURE__ */ new Color(0.84, 0.88, 0.93)
/** The share of a crown that the deepest snow hides. */
const SNOW_SHARE = 0.22

/** One kind of tree in the canopy. */
interface Kind {
  year: PlantYear
  summer: Color
  /** The canopy's own uniform. */
  color: Color
}

/** Tells the canopy and the ground under it what colour each kind of tree is, and how many leaves it has left. */
export class CrownUniforms {
  private readonly kinds: Kind[] = []
  private count = 0
  private readonly leaves = new Float32Array(MAX_KINDS)
  private readonly summary = new Vector4()
  private readonly litter = new Vector4()

  /** `season.glsl` describes the uniforms. */
  constructor(environment: Environment) {
    environment.addUniform('crownLeaves', this.leaves)
    environment.addUniform('crownSummary', this.summary)
    environment.addUniform('fallenLeaves', this.litter)
  }

  /** This must match the test in `ground.frag.glsl`. */
  get hasFallenLeaves(): boolean {
    return this.count > 0 && this.litter.w > 0 && this.summary.x < 0.999
  }

  clear(): void {
    this.count = 0
  }

  /**
   * The canopy calls this in every frame for each kind of tree, in order, after writing its summer colour to `color`.
   */
  setKind(index: number, year: PlantYear, color: Color): void {
    const kind = (this.kinds[index] ??= { year, color, summer: new Color() })
    kind.year = year
    kind.color = color
    kind.summer.copy(color)
    this.count = index + 1
  }

  update(settings: SeasonSettings): void {
    const { count, summary, litter } = this
    summary.set(0, Math.ceil(count / 4), 0, 0)
    litter.set(0, 0, 0, 0)
    let fallen = 1e-6
    for (let index = 0; index < count; index++) {
      const { year, summer, color } = this.kinds[index]
      const { color: hue, leaves, autumn } = year
      const brightness = 0.3 * summer.r + 0.6 * summer.g + 0.1 * summer.b
      const leafy = Math.sqrt(leaves)
      const snow = SNOW_SHARE * settings.snow * year.habit.snow
      color.r = summer.r * (1 - hue.w) + brightness * hue.x
      color.g = summer.g * (1 - hue.w) + brightness * hue.y
      color.b = summer.b * (1 - hue.w) + brightness * hue.z
      color.r = (color.r * leafy + TWIGS.r * (1 - leafy)) * (1 - snow) + SNOW.r * snow
      color.g = (color.g * leafy + TWIGS.g * (1 - leafy)) * (1 - snow) + SNOW.g * snow
      color.b = (color.b * leafy + TWIGS.b * (1 - leafy)) * (1 - snow) + SNOW.b * snow
      this.leaves[index] = leaves
      summary.x += leaves / count
      litter.x += autumn.r * (1 - leaves)
      litter.y += autumn.g * (1 - leaves)
      litter.z += autumn.b * (1 - leaves)
      fallen += 1 - leaves
    }
    litter.x /= fallen
    litter.y /= fallen
    litter.z /= fallen
    // Fallen leaves are bright in the autumn, and have rotted into the floor by February.
    const age = settings.month < 7 ? settings.month + 12 : settings.month
    litter.w = Math.min(1, Math.max(0, (14 - age) / 3))
  }
}
