import { Color, Uniform, Vector4 } from 'three'
import type { PlantSeason } from '../../engine/environment/Seasons'
import type { Habit } from './habits'
import { MIDSUMMER, type SeasonSettings } from './seasonSettings'
import { STEP_FLOATS, STEPS_PER_MONTH, yearTable } from './yearTable'

/** The shader gets this many moments around the month, and each plant picks its own between them. See `plant.glsl`. */
const MOMENTS = 5
const MONTHS_BETWEEN_MOMENTS = 0.36
/** How many of the plants are near each moment. */
const WEIGHTS = [0.08, 0.25, 0.34, 0.25, 0.08]

/** The uniforms of the plants that have one habit. */
export class PlantYear implements PlantSeason {
  /** For each moment, one step of the year's table. */
  readonly moments = new Float32Array(MOMENTS * STEP_FLOATS)
  /** The colour (the first four numbers of a step) and the share of leaves, averaged over all the plants. */
  readonly color = new Vector4()
  leaves = 1
  readonly autumn: Color
  readonly dropsLeaves: boolean
  readonly uniforms
  private readonly table: Float32Array
  private month = NaN

  constructor(
    readonly key: string,
    readonly habit: Habit,
    private readonly crowns: { setKind(index: number, year: PlantYear, color: Color): void },
  ) {
    const { leaves, variety, snow, sinking, modelScale = 1, hasFaceNormals = false } = habit
    this.table = yearTable(habit)
    this.autumn = new Color(habit.autumn)
    this.dropsLeaves = habit.dropsLeaves
    this.uniforms = {
      plantYear: new Uniform(this.moments),
      plantHabit: new Uniform(new Vector4(leaves, variety, Number(hasFaceNormals), modelScale)),
      plantSnow: new Uniform(new Vector4(snow, sinking, 0, 0)),
    }
  }

  follow(settings: SeasonSettings): void {
    const { table, moments, color } = this
    const { month } = settings
    if (month === this.month) return
    this.month = month
    // The moments close up toward midsummer, when every plant must look as it does without a season.
    const gap = MONTHS_BETWEEN_MOMENTS * Math.min(1, Math.abs(month - MIDSUMMER))
    color.set(0, 0, 0, 0)
    this.leaves = 1
    for (let moment = 0, to = 0; moment < MOMENTS; moment++, to += STEP_FLOATS) {
      const place = ((month + 11 + (moment - (MOMENTS - 1) / 2) * gap) % 12) * STEPS_PER_MONTH
      const from = Math.floor(place) * STEP_FLOATS
      for (let at = 0; at < STEP_FLOATS; at++)
        moments[to + at] = table[from + at] + (table[from + STEP_FLOATS + at] - table[from + at]) * (place % 1)
      color.x += WEIGHTS[moment] * moments[to]
      color.y += WEIGHTS[moment] * moments[to + 1]
      color.z += WEIGHTS[moment] * moments[to + 2]
      color.w += WEIGHTS[moment] * moments[to + 3]
      this.leaves -= WEIGHTS[moment] * (1 - moments[to + 4])
    }
    this.leaves = Math.max(this.leaves, 0)
  }

  changeCanopy(color: Color, index: number): void {
    this.crowns.setKind(index, this, color)
  }

  /** Draws are told apart by their options as JSON. */
  toJSON(): string {
    return this.key
  }
}
