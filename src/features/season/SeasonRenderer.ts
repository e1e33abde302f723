import { Vector4 } from 'three'
import type { FoliageProps, GrassProps } from '../../core/description/types'
import type { Seasons } from '../../engine/environment/Seasons'
import type { FeatureInput, FeatureRenderer } from '../../engine/Feature'
import type { RenderContext } from '../../engine/RenderContext'
import type { PlantModel } from '../../species/PlantModel'
import { foliageHabit, grassHabit } from './chooseHabit'
import { CrownUniforms } from './CrownUniforms'
import type { Habit } from './habits'
import { PlantYear } from './PlantYear'
import type { SeasonSettings } from './seasonSettings'

export interface SeasonUse {
  read(): SeasonSettings
}

/** Keeps the uniforms of a terrain's plants and ground in step with the month and the snow. */
export class SeasonRenderer implements FeatureRenderer<SeasonUse>, Seasons {
  private settings: SeasonSettings | undefined
  /** The years that plants have asked for since the last `set`, and those that they had before. */
  private years: PlantYear[] = []
  private earlier: PlantYear[] = []
  private grasses: { year: PlantYear; turf: Vector4 }[] = []
  private readonly crowns: CrownUniforms
  /** The colour of the first grass, which stands for all green land where that is seen only in outline. */
  private readonly land = new Vector4()
  /** It holds the snow in x. A number in a uniform would be allocated anew at each change. */
  private readonly weather = new Vector4()

  constructor(
    private readonly context: RenderContext,
    private readonly enableShaders: (isOn: boolean) => void,
  ) {
    context.environment.addUniform('seasonWeather', this.weather)
    context.environment.addUniform('seasonLand', this.land)
    this.crowns = new CrownUniforms(context.environment)
  }

  get coversGround(): boolean {
    return this.weather.x > 0 || this.crowns.hasFallenLeaves
  }

  set({ uses }: FeatureInput<SeasonUse>): void {
    this.settings = uses[0]?.props.read()
    this.context.environment.seasons = this.settings && this
    this.enableShaders(this.settings !== undefined)
    this.earlier = this.years
    this.years = []
    this.grasses = []
    this.land.setScalar(0)
  }

  ofGrass(props: GrassProps): PlantYear {
    const year = this.yearOf(grassHabit(props))
    const { season } = this.context.environment.palette.styleOf({ kind: 'grass', name: props.name! })
    this.grasses.push({ year, turf: season })
    return year
  }

  ofFoliage(props: FoliageProps, model: PlantModel | undefined): PlantYear | undefined {
    return model && this.yearOf(foliageHabit(props, model))
  }

  update(): void {
    this.crowns.clear()
  }

  /** This runs after every `useFrame`, so a value that the app has just assigned shows in the same frame. */
  prepare(): void {
    const { settings, years, grasses } = this
    if (!settings) return
    this.weather.x = settings.snow
    for (let at = 0; at < years.length; at++) years[at].follow(settings)
    for (let at = 0; at < grasses.length; at++) grasses[at].turf.copy(grasses[at].year.color)
    if (grasses.length > 0) this.land.copy(grasses[0].turf)
    this.crowns.update(settings)
  }

  dispose(): void {
    this.context.environment.seasons = undefined
  }

  private yearOf(habit: Habit): PlantYear {
    const key = JSON.stringify(habit)
    const year =
      [...this.years, ...this.earlier].find((known) => known.key === key) ?? new PlantYear(key, habit, this.crowns)
    if (!this.years.includes(year)) this.years.push(year)
    return year
  }
}
