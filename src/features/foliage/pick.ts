import { Matrix4, Mesh, Ray, Vector3, type Intersection, type Object3D, type Raycaster } from 'three'
import type { Plant } from '../../core/description/types'
import { grow } from '../../core/region'
import type { RenderContext } from '../../engine/RenderContext'
import type { PlantPart } from '../../species/PlantModel'
import { Bounds } from '../../streaming/Bounds'
import { BLOCKS } from '../../streaming/jobs/blocks'
import { Row } from '../../streaming/jobs/buildInstances'
import { LodMetrics } from '../../streaming/LodMetrics'
import type { FoliagePlantLayer } from './FoliagePlantLayer'
import { InstanceTile } from './InstanceTile'

export interface PlantHit extends Intersection {
  /** In the ground's space. */
  plant: Plant
}

/** Tiles hold positions as 32-bit floats, within this many metres. */
const ROUNDING = 0.01

const ray = new Ray()
const root = new Vector3()
const bounds = new Bounds()
const metrics = new LodMetrics()
const toGround = new Matrix4()
const proxy = new Mesh()
// Three has already tested the render layers of the component's marker.
proxy.layers.enableAll()

/** Finds the plant at a point by running the placement again there, because tiles hold no ids. */
export function plantAt(
  { tree: { planting, name } }: FoliagePlantLayer,
  at: Vector3,
  rounding = ROUNDING,
): Plant | undefined {
  let nearest: Plant | undefined
  let least = Infinity
  planting.forEachPlant(
    grow({ minX: at.x, minZ: at.z, maxX: at.x, maxZ: at.z }, rounding),
    planting.plan.density,
    (site) => {
      const distance = at.distanceTo(site)
      if (distance >= least) return
      least = distance
      nearest = planting.traits.toPlant(name, site)
    },
  )
  return nearest
}

export function hitOnParts(parts: PlantPart[], matrixWorld: Matrix4, raycaster: Raycaster): Intersection | undefined {
  proxy.matrixWorld.copy(matrixWorld)
  return parts
    .flatMap((part) => raycaster.intersectObject(Object.assign(proxy, part), false))
    .sort((a, b) => a.distance - b.distance)[0]
}

/** Returns the ray's first hit on the plant whose row starts at `at`. The module's `root` must hold its position. */
function hitOn(
  { model, props }: FoliagePlantLayer,
  rows: Float32Array,
  at: number,
  space: Object3D,
  raycaster: Raycaster,
): Intersection | undefined {
  const [right, up, front] = [0, 3, 6].map((axis) =>
    new Vector3().fromArray(rows, at + Row.axes + axis).multiplyScalar(props.modelScale ?? 1),
  )
  const matrix = new Matrix4().makeBasis(right, up, front).setPosition(root).premultiply(space.matrixWorld)
  const parts = model!.variants[rows[at + Row.variant] % model!.variants.length].levels[0]
  return hitOnParts(parts, matrix, raycaster)
}

/** Returns one hit for each drawn plant that the ray meets. The wind is ignored. */
export function pickPlants(
  layer: FoliagePlantLayer,
  { environment, root: space }: RenderContext,
  raycaster: Raycaster,
): PlantHit[] {
  const { thinning, drawn } = layer.tree
  const { view } = environment.viewer
  const hits: PlantHit[] = layer.far?.pick(raycaster) ?? []
  ray.copy(raycaster.ray).applyMatrix4(toGround.copy(space.matrixWorld).invert())
  for (const tile of layer.model ? drawn : []) {
    if (tile.resident!.data.rows.length === 0) continue
    const tileInstances = InstanceTile.of(tile, environment.ground)
    const { rows, starts } = tileInstances.data
    for (let block = 0; block < BLOCKS; block++) {
      if (!tileInstances.getBlockBounds(block, bounds)) continue
      for (let index = starts[block]; index < starts[block + 1]; index++) {
        const at = index * Row.length
        tileInstances.getRoot(index, root)
        if (ray.distanceToPoint(root) > layer.radius * rows[at + Row.scale]) continue
        bounds.setFromPoint(root)
        const { apparent, range } = metrics.measureDistance(bounds, view).measureRange(bounds, view, thinning)
        const cut = thinning.cutAt(apparent, range)
        const hit =
          rows[at + Row.order] < (layer.far ? cut : Math.min(cut, thinning.density)) &&
          hitOn(layer, rows, at, space, raycaster)
        const plant = hit && plantAt(layer, root.setY(rows[at + Row.y]))
        if (plant) hits.push({ ...hit, plant })
      }
    }
  }
  return hits
}
