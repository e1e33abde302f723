import { Matrix4, Mesh, Ray, Vector3, type Intersection, type Object3D, type Raycaster } from 'three'
import type { Plant } from '../../core/description/types'
import { contains, cellOf, grow } from '../../core/region'
import { FINEST_GROUND } from '../../streaming/DrawnGround'
import { Row } from '../../streaming/jobs/buildInstances'
import type { Field } from '../Field'
import type { FoliagePlot } from './FoliagePlot'

export interface PlantHit extends Intersection {
  /** In the ground's space. */
  plant: Plant
}

/** Tiles hold positions as 32-bit floats, within this many metres. */
const ROUNDING = 0.01

const ray = new Ray()
const root = new Vector3()
const toGround = new Matrix4()
const proxy = new Mesh()

/** Tiles hold no ids, so the plant is placed again. */
function plantAt({ tree: { planting, name } }: FoliagePlot, at: Vector3): Plant | undefined {
  let nearest: Plant | undefined
  let least = Infinity
  planting.sow(grow({ minX: at.x, minZ: at.z, maxX: at.x, maxZ: at.z }, ROUNDING), planting.plan.density, (site) => {
    const distance = at.distanceTo(site)
    if (distance >= least) return
    least = distance
    nearest = planting.traits.toPlant(name, site)
  })
  return nearest
}

/** The drawn plants that a ray hits, each once, as they stand without wind. */
export function pickPlants(plot: FoliagePlot, field: Field, space: Object3D, raycaster: Raycaster): PlantHit[] {
  const { model, tree, radius, props } = plot
  const { view, ground } = field
  const hits: PlantHit[] = []
  ray.copy(raycaster.ray).applyMatrix4(toGround.copy(space.matrixWorld).invert())
  for (const tile of model ? tree.drawn : []) {
    const { rows } = tile.resident!.data
    const isSeated = ground.keyUnder(tile.region) === FINEST_GROUND
    for (let at = 0; at < rows.length; at += Row.length) {
      const x = tile.region.minX + rows[at + Row.x]
      const z = tile.region.minZ + rows[at + Row.z]
      const y = isSeated ? rows[at + Row.y] : ground.heightAt(x, z, rows[at + Row.y])
      if (ray.distanceToPoint(root.set(x, y, z)) > radius * rows[at + Row.scale]) continue
      const isDrawn = [0, 1, 2, 3].some(
        (quarter) =>
          tile.quarters & (1 << quarter) && contains(cellOf(tile.region, 2, quarter & 1, quarter >> 1), x, z),
      )
      const cut = tree.thinning.cut(
        view.apparent(view.distanceToBox(x, y, z, x, y, z)),
        view.rangeShare(x, y, z, x, y, z, tree.thinning.reach),
      )
      if (!isDrawn || rows[at + Row.order] >= Math.min(cut, tree.thinning.density)) continue

      const [right, up, front] = [0, 3, 6].map((axis) =>
        new Vector3().fromArray(rows, at + Row.axes + axis).multiplyScalar(props.modelScale ?? 1),
      )
      proxy.matrixWorld.makeBasis(right, up, front).setPosition(root).premultiply(space.matrixWorld)
      const parts = model!.variants[rows[at + Row.variant] % model!.variants.length].levels[0]
      const [hit] = parts
        .flatMap((part) => raycaster.intersectObject(Object.assign(proxy, part), false))
        .sort((a, b) => a.distance - b.distance)
      const plant = hit && plantAt(plot, root.setY(rows[at + Row.y]))
      if (plant) hits.push({ ...hit, plant })
    }
  }
  return hits
}
