import { spanOf } from '../../../core/planting/traits'
import { clamp } from '../../../core/scalar'
import type { PlantModel } from '../../../species/PlantModel'
import type { FoliagePlantLayer } from '../FoliagePlantLayer'
import { trianglesOf } from '../ShapeTable'
import { measureOutline, type Outline } from './frames'
import type { TreeTiles } from './TreeTiles'

/** About this many trees of `USUAL_TRIANGLES` are meshes, all round the viewer. Simpler models stay meshes for longer. */
const MESH_TREES = 280
const USUAL_TRIANGLES = 4000
/** The distances in this file are in sizes of a tree. These are the limits for the end of its meshes. */
const MESH_END = [3.5, 8]
/** Impostors with half the texels start this much later, or the nearest would be a blur. */
const SMALL_ATLAS_DELAY = 1.5
/** Impostors are lit for each pixel up to this distance, and at least to this multiple of the meshes' end. */
const DETAIL_END = 14
const MIN_DETAIL_END = 1.5
/** Trees with leaves cast their shadows from meshes up to this share of the meshes' end. */
const MESH_CASTERS = 0.55
/** A wood is closed with this many trees on a square as wide as one is tall. More add no cover. */
const CLOSED_WOOD = 8
/** Where thinning starts in a closed wood, steepens, and steepens again. */
const THINNING = [30, 60, 150]
/** A plant with no more trees than this in all is never thinned. */
const FEW_TREES = 5000

/** Decides at which distances one plant's trees change from meshes to impostors, and are thinned. */
export class TreeDetail {
  meshEnd = 0
  casterEnd = 0
  detailEnd = 0
  /** Trees per m² in a closed wood. */
  closedDensity = 0
  /** The cylinder around all variants, in metres at scale 1. */
  bottom = 0
  top = 0
  spread = 0
  outlines: Outline[] = []
  private model: PlantModel | undefined

  /** Call it when the plant's props or model have changed. It also sets the tiles' thinning. */
  set({ model, props, radius }: FoliagePlantLayer, tiles: TreeTiles, savesMemory = false): void {
    const { thinning, planting } = tiles
    const { traits, density, population } = planting.plan
    const [smallest, largest] = spanOf(traits.verticalScale ?? traits.horizontalScale)
    const size = radius * Math.max((smallest + largest) / 2, 0.1)
    const triangles = Math.max(...model!.variants.map(({ levels }) => trianglesOf(levels[0])))
    const simplicity = clamp(Math.sqrt(USUAL_TRIANGLES / triangles), 1, 6)
    const affordable = (simplicity * Math.sqrt(MESH_TREES / (Math.PI * density))) / size
    this.meshEnd = clamp(affordable, MESH_END[0], MESH_END[1] * simplicity) * (savesMemory ? SMALL_ATLAS_DELAY : 1)
    this.casterEnd = this.meshEnd * (model!.translucency > 0 ? MESH_CASTERS : 1)
    this.detailEnd = Math.max(DETAIL_END, MIN_DETAIL_END * this.meshEnd)
    this.closedDensity = CLOSED_WOOD / size ** 2
    this.measure(model!, props.modelScale ?? 1)

    const surveyed = population.technique === 'points' ? population.largestScale : 0
    const scale = Math.max(largest, spanOf(traits.horizontalScale)[1], surveyed)
    tiles.plantSize += radius * (scale - largest)
    tiles.meshRange = (this.meshEnd * radius * scale) / 0.85
    const isKept = population.technique === 'points' || planting.expectedIn(planting.extent(), density) <= FEW_TREES
    const start = Math.max((THINNING[0] * size * this.closedDensity) / density, 2 * this.meshEnd * size)
    thinning.full = isKept ? 1e9 : start
    thinning.knee = isKept ? 1e9 : THINNING[1] * size
    thinning.far = isKept ? 1e9 : THINNING[2] * size
    thinning.dissolves = false
  }

  private measure(model: PlantModel, scale: number): void {
    if (model !== this.model) this.outlines = model.variants.map(({ levels }) => measureOutline(levels[0]))
    this.model = model
    this.bottom = scale * Math.min(...this.outlines.map(({ middle, halfHeight }) => middle - halfHeight))
    this.top = scale * Math.max(...this.outlines.map(({ middle, halfHeight }) => middle + halfHeight))
    this.spread = scale * Math.max(...this.outlines.map(({ radius }) => radius))
  }
}
