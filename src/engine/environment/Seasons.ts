import type { Color, IUniform } from 'three'
import type { FoliageProps, GrassProps } from '../../core/description/types'
import type { PlantModel } from '../../species/PlantModel'

/** How one kind of plant looks in the present month. Plants can share a draw only if they share this. */
export interface PlantSeason {
  readonly uniforms: Record<string, IUniform>
  /** Whether it is ever bare, so that its impostors need pictures of the wood alone. */
  readonly dropsLeaves: boolean
  /** Changes the summer colour of the canopy's `index`th kind of tree. It is called in every frame. */
  changeCanopy(color: Color, index: number): void
}

/** What a `<Season>` offers to other features. Plants ask for their `PlantSeason` each time that they are set. */
export interface Seasons {
  /** Whether snow or fallen leaves lie on the ground in this frame. */
  readonly coversGround: boolean
  ofGrass(props: GrassProps): PlantSeason
  ofFoliage(props: FoliageProps, model: PlantModel | undefined): PlantSeason | undefined
}
