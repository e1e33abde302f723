import { Object3D, Uniform, type Material } from 'three'
import type { CompletePlant } from '../../core/description/defaults'
import type { FoliageProps } from '../../core/description/types'
import { spanOf } from '../../core/planting/traits'
import { saturate } from '../../core/scalar'
import type { PlantModel } from '../../species/PlantModel'
import { FINEST_GROUND } from '../../streaming/DrawnGround'
import { BLOCKS, BLOCKS_ACROSS, quarterOf } from '../../streaming/jobs/blocks'
import { Row, type InstanceTile } from '../../streaming/jobs/buildInstances'
import type { PlantTree } from '../../streaming/PlantTree'
import { SHRINK_BAND } from '../../streaming/Thinning'
import type { Tile } from '../../streaming/Tile'
import { Tint } from '../colors'
import type { Field } from '../Field'
import { Revisions, type DrawStats, type Renderer } from '../Renderer'
import type { Sight } from '../Sight'
import { Batch } from './Batch'
import { createPlantMaterials, type PlantMaterials } from './plantMaterials'

/** Distances, in units of the plant's radius. Each further level of detail starts three times as far off. */
const SECOND_LEVEL_FROM = 9
const THINS_FROM = 55
/** How far outside the view a plant can stand and still throw its shadow in, under a low sun. */
const SHADOW_REACH = 7
/** However dense a plant, about this many are drawn unthinned. */
const MOST_UNTHINNED = 2500
const MOST_GROWTH = 1.35

function radiusOf(model: PlantModel): number {
  let radius = 1e-3
  for (const { geometry } of model.variants.flatMap((variant) => variant.levels[0])) {
    const { position } = geometry.attributes
    for (let index = 0; index < position.count; index++) {
      radius = Math.max(radius, Math.hypot(position.getX(index), position.getY(index), position.getZ(index)))
    }
  }
  return radius
}

/** Draws one plant's meshes, instanced across all tiles: one call for each variant, level of detail and material. */
export class FoliageRenderer implements Renderer {
  readonly object = new Object3D()
  private readonly tint = new Tint()
  private readonly bendsFromGround = new Uniform(0)
  private readonly listed = new Revisions()
  private props!: CompletePlant<FoliageProps>
  private model: PlantModel | undefined
  private radius = 1
  private materials = new Map<Material, PlantMaterials>()
  /** By variant, then by level. */
  private batches: Batch[][] = []
  private allBatches: Batch[] = []

  constructor(
    readonly tree: PlantTree<InstanceTile>,
    private readonly field: Field,
  ) {}

  set(props: CompletePlant<FoliageProps>): void {
    this.props = props
    this.tint.set(props.tint, this.tree.name)
    this.bendsFromGround.value = Number(props.wind?.center === 'ground')
    this.tuneThinning()
  }

  /** Takes over the model, and disposes of it in the end. */
  setModel(model: PlantModel): void {
    this.dispose()
    this.model = model
    this.radius = radiusOf(model)
    const uniforms = { ...this.field.uniforms, ...this.tint.uniforms, bendsFromGround: this.bendsFromGround }
    const materialsFor = (source: Material) => {
      if (!this.materials.has(source))
        this.materials.set(source, createPlantMaterials(source, model, uniforms, this.tree.name))
      return this.materials.get(source)!
    }
    this.batches = model.variants.map(({ levels }) =>
      levels.map(
        (parts) =>
          new Batch(
            parts.map(({ geometry, material }) => ({ geometry, materials: materialsFor(material) })),
            this.object,
          ),
      ),
    )
    this.allBatches = this.batches.flat()
    this.tuneThinning()
  }

  prepare(sight: Sight): void {
    const { tree, field, props, allBatches } = this
    if (
      !this.model ||
      !this.listed.haveChanged(tree.selection, sight.revision, field.view.revision, field.ground.revision)
    )
      return
    this.object.position.copy(field.anchor)
    for (const batch of allBatches) batch.count = 0
    for (const tile of tree.drawn) this.gatherTile(tile, sight, true)
    for (const batch of allBatches) batch.inView = batch.count
    if (props.castShadow && field.renderer.shadowMap.enabled)
      for (const tile of tree.drawn) this.gatherTile(tile, sight, false)
    for (const batch of allBatches) batch.finish(props.castShadow, props.receiveShadow)
  }

  addStats(stats: DrawStats): void {
    for (const tile of this.tree.resident) stats.plantsStored += tile.resident!.data.count
    for (const batch of this.allBatches) batch.addStats(stats)
  }

  dispose(): void {
    for (const batch of this.allBatches) batch.dispose()
    for (const materials of this.materials.values()) for (const material of Object.values(materials)) material.dispose()
    this.materials.clear()
    this.model?.dispose()
  }

  private tuneThinning(): void {
    const { thinning, planting } = this.tree
    const { traits, density, population } = planting.plan
    const [smallest, largest] = spanOf(traits.verticalScale ?? traits.horizontalScale)
    const legible = THINS_FROM * this.radius * Math.max((smallest + largest) / 2, 0.1)
    const affordable = Math.sqrt(MOST_UNTHINNED / (density * planting.population.mean + 1e-9))
    // Surveyed plants are each wanted, and a tree missing from an avenue is noticed.
    thinning.full = thinning.knee = population.technique === 'points' ? 1e9 : Math.min(legible, affordable)
    thinning.far = Math.max(3 * legible, thinning.full)
    this.tree.plantSize = this.radius * largest
    this.listed.reset()
  }

  private gatherTile(tile: Tile<InstanceTile>, sight: Sight, inView: boolean): void {
    const { view, ground } = this.field
    const { thinning } = this.tree
    const { data } = tile.resident!
    const { region } = tile
    const margin = this.radius * data.largest * MOST_GROWTH * (inView ? 1 : SHADOW_REACH)
    if (data.count === 0 || !sight.planes.sees(tile, margin)) return
    const isSeated = ground.keyUnder(region) === FINEST_GROUND
    const side = (region.maxX - region.minX) / BLOCKS_ACROSS
    for (let block = 0; block < BLOCKS; block++) {
      const minX = region.minX + (block % BLOCKS_ACROSS) * side
      const minZ = region.minZ + Math.floor(block / BLOCKS_ACROSS) * side
      const low = data.spans[block * 2]
      const high = data.spans[block * 2 + 1]
      if (low > high || !(tile.quarters & (1 << quarterOf(block)))) continue
      if (!sight.planes.seesBox(minX, low, minZ, minX + side, high, minZ + side, margin)) continue
      const apparent = view.apparent(view.distanceToBox(minX, low, minZ, minX + side, high, minZ + side))
      const cut = Math.min(
        thinning.density,
        thinning.cut(apparent, view.rangeShare(minX, low, minZ, minX + side, high, minZ + side, thinning.reach)),
      )
      const end = data.starts[block + 1] * Row.length
      for (let at = data.starts[block] * Row.length; at < end && data.rows[at + Row.order] <= cut; at += Row.length) {
        this.gatherPlant(tile, at, isSeated, sight, inView)
      }
    }
  }

  private gatherPlant(
    tile: Tile<InstanceTile>,
    at: number,
    isSeated: boolean,
    { planes }: Sight,
    inView: boolean,
  ): void {
    const { view, ground, anchor } = this.field
    const { thinning } = this.tree
    const { rows } = tile.resident!.data
    const x = tile.region.minX + rows[at + Row.x]
    const z = tile.region.minZ + rows[at + Row.z]
    const y = isSeated ? rows[at + Row.y] : ground.heightAt(x, z, rows[at + Row.y])
    const size = this.radius * rows[at + Row.scale]
    if (planes.seesBox(x, y, z, x, y, z, size * MOST_GROWTH) !== inView) return
    if (!inView && !planes.seesBox(x, y, z, x, y, z, size * SHADOW_REACH)) return

    const apparent = view.apparent(view.distanceToBox(x, y, z, x, y, z))
    const cut = thinning.cut(apparent, view.rangeShare(x, y, z, x, y, z, thinning.reach))
    const growth = saturate((cut - rows[at + Row.order]) / (SHRINK_BAND * cut + 1e-12))
    if (growth < 0.02) return
    // The survivors grow a little, to keep the look of the patch.
    const scale = growth * Math.min(MOST_GROWTH, Math.max(1, thinning.share(apparent) ** -0.25))
    // Each plant changes level at its own distance, so that no ring forms.
    const radii = (apparent / size) * (0.85 + 0.3 * rows[at + Row.random])
    const levels = this.batches[rows[at + Row.variant] % this.batches.length]
    let level = 0
    for (let from = SECOND_LEVEL_FROM; radii > from && level < levels.length - 1; from *= 3) level++
    levels[level].add(rows, at, x - anchor.x, y, z - anchor.z, scale, size)
  }
}
