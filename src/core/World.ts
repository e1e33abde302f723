import type { Area } from './description/types'
import { channelKey, type ChannelKind } from './edits/channels'
import { PaintedLook } from './edits/PaintedLook'
import { Records } from './edits/Records'
import { Strokes } from './edits/Strokes'
import { cellDiagonal } from './ground/cellDiagonal'
import type { Earthwork } from './ground/Earthwork'
import type { Ground } from './ground/Ground'
import { Heightfield } from './ground/Heightfield'
import { LevelledAreas } from './ground/LevelledAreas'
import { Coverage } from './layers/Coverage'
import { createMask } from './layers/masks'
import { createRule } from './layers/rules'
import { Shape } from './layers/Shape'
import { ShapeTree } from './layers/ShapeTree'
import { memoize } from './memoize'
import { optionalCode } from './optionalCode'
import type { EarthworksPlan } from './plan/EarthworksPlan'
import type { AssetId, Assets, CoveragePlan, Lattice, Plan, PlantPlan } from './plan/Plan'
import { DensityField } from './planting/DensityField'
import { createFacing } from './planting/facing'
import { Planting } from './planting/Planting'
import type { Waters } from './water/Waters'

// Every edit makes a new world from the same layers and clearings, which must not be indexed again.
const treeOf = memoize((areas: readonly Area[]) => new ShapeTree(areas.map((area) => Shape.fromArea(area))))
const levelledOf = memoize((layers: Plan['layers']) => {
  const shapes = layers.flatMap(({ areas }) =>
    areas ? treeOf(areas).shapes.filter((shape) => shape.level !== undefined) : [],
  )
  return memoize((lattice: Lattice) => (shapes.length > 0 ? new LevelledAreas(shapes, cellDiagonal(lattice)) : []))
})
const earthworksOf = memoize(({ roads, water }: EarthworksPlan) => ({
  roads: roads && new optionalCode.Roads!(roads),
  waters: water && new optionalCode.Waters!(water),
}))
const clearingsOf = memoize(
  (clearings: Plan['clearings']) => new ShapeTree(clearings.map((clearing) => Shape.fromClearing(clearing))),
)

/**
 * The ground, layers and plants of a plan, ready to be queried. The page, each worker and a server build equal worlds
 * from the same plan.
 */
export class World {
  readonly ground: Ground
  readonly waters: Waters | undefined
  readonly roads: Earthwork | undefined
  /** One for each layer of the plan. */
  readonly coverages: Coverage[] = []
  private readonly clearings: ShapeTree
  private readonly plantings = new Map<string, Planting>()

  constructor(
    readonly plan: Plan,
    readonly assets: Assets,
  ) {
    const { ground, layers, seed } = plan
    const { roads, waters } = plan.earthworks ? earthworksOf(plan.earthworks) : {}
    this.waters = waters
    this.roads = roads
    this.ground =
      ground.kind === 'surface'
        ? optionalCode.surfaceGround!(assets, ground.asset)
        : new Heightfield(
            ground,
            seed,
            assets,
            [levelledOf(layers)(ground.lattice), waters ?? [], roads ?? []].flat(),
            this.records('ground', ''),
          )
    for (const layer of layers) this.coverages.push(this.coverage(layer, this.strokes('layer', layer.name), layer.on))
    this.clearings = clearingsOf(plan.clearings)
  }

  planting(name: string): Planting {
    let planting = this.plantings.get(name)
    if (planting) return planting
    const plan = this.plan.plants.find((plant) => plant.name === name)
    if (!plan) {
      const names = this.plan.plants.map((plant) => plant.name).join(', ')
      throw new Error(`Sward: no plant is named "${name}". ${names ? `Use one of: ${names}` : 'Add a plant first'}.`)
    }
    const above = this.coverages.filter((_, layer) => this.hides(layer, plan))
    // A plant that is placed by the shore, itself or through its layer, may stand in the water.
    if (this.waters && !plan.rule?.shore && !this.plan.layers[plan.layer].rule?.shore) above.push(this.waters.cover)
    const field = new DensityField(
      this.coverages[plan.layer],
      above,
      plan.rule || plan.mask || plan.areas ? this.coverage(plan) : undefined,
      this.clearings,
      createFacing(plan.slopes, plan.softness),
      plan.threshold,
      this.strokes('density', name),
    )
    const avoided = plan.avoid.map((other) => this.planting(other))
    const look = new PaintedLook(this.strokes('height', name), this.strokes('tint', name))
    planting = new Planting(
      plan,
      this.plan.seed,
      this.groundOf(plan.on) ?? this.ground,
      this.assets,
      field,
      avoided,
      look,
      this.records('removed', name),
    )
    this.plantings.set(name, planting)
    return planting
  }

  /** Whether the layer with this index hides the plant where it lies. */
  hides(layer: number, plant: PlantPlan): boolean {
    return layer > plant.layer && this.plan.layers[layer].hides?.includes(plant.name) !== false
  }

  private records(kind: ChannelKind, target: string): Records | undefined {
    const root = this.plan.edits?.[channelKey(kind, target)]
    return root === undefined ? undefined : new Records(this.assets, root)
  }

  private strokes(kind: ChannelKind, target: string): Strokes | undefined {
    const records = this.records(kind, target)
    return records && new Strokes(records)
  }

  /** Returns a set of a surface's parts as a ground of their own. */
  private groundOf(parts: AssetId | undefined): Ground | undefined {
    const { ground } = this.plan
    return parts && ground.kind === 'surface'
      ? optionalCode.surfaceGround!(this.assets, ground.asset, parts)
      : undefined
  }

  private coverage({ rule, mask, areas, within }: CoveragePlan, paint?: Strokes, on?: AssetId): Coverage {
    return new Coverage(
      createRule(rule, this),
      mask && createMask(mask, this.assets, this.ground.mesh),
      areas && treeOf(areas),
      paint,
      this.groundOf(on),
      this.coverages[within ?? -1],
    )
  }
}
