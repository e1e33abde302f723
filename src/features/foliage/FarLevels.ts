import type { Camera, InstancedMesh, Intersection, Raycaster } from 'three'
import type { Plant } from '../../core/description/types'
import type { DrawStats } from '../../engine/DrawStats'
import type { CameraView } from '../../engine/view/CameraView'
import type { PlantPart } from '../../species/PlantModel'
import type { InstanceTileData } from '../../streaming/jobs/buildInstances'
import type { PlantTree } from '../../streaming/PlantTree'

/** What the rest of the foliage knows about a plant's impostors, whose code is in the `far` folder. */
export interface FarLevels {
  /** These tiles replace the plant's own. */
  readonly tree: PlantTree<InstanceTileData>
  readonly isBusy: boolean
  /** The subclass of `InstanceCollector` for the plant's meshes. */
  readonly Collector: unknown
  set(): void
  update(): void
  prepare(views: readonly CameraView[]): void
  addStats(stats: DrawStats): void
  countCasters(mesh: InstancedMesh, count: number, camera: Camera): number
  lightsPerVertex(part: PlantPart, level: number): boolean
  pick(raycaster: Raycaster): (Intersection & { plant: Plant })[]
  dispose(): void
}
