import { Matrix4, Vector3, type Object3D } from 'three'
import { createStore } from 'zustand/vanilla'
import type { Plant } from '../../core/description/types'
import type { Landscape } from '../../core/Landscape'
import { squareAround } from '../../core/region'
import { sameData } from '../../core/sameData'
import type { World } from '../../core/World'
import type { LiveLandscape } from '../landscape/LiveLandscape'

/** The query reaches this share of the radius further, so that after a small move it is enough to filter its result. */
const MARGIN = 0.25

/** Lists the plants of one name that are within a horizontal radius of an object. */
export class NearbyPlants {
  /** Changes only when the plants do, and never during a frame. */
  readonly store = createStore<readonly Plant[]>(() => [])
  private candidates: { plant: Plant; isNear: boolean }[] = []
  private readonly position = new Vector3()
  /** The centre, transform, world and radius of the query that gave `candidates`. */
  private readonly center = new Vector3()
  private readonly toWorld = new Matrix4()
  private world: World | undefined
  private radius = NaN
  private isPublishDue = false
  private hasWarned = false

  constructor(
    private readonly name: string,
    private readonly terrain: Landscape,
    private readonly live: LiveLandscape,
    private readonly root: Object3D,
  ) {}

  follow(object: Object3D | null, radius: number): void {
    const { position, center, live, root } = this
    // The list stays as it is while a file loads, just as the drawn plants do.
    if (live.loading > 0) return
    const world = object ? live.world : undefined
    object?.getWorldPosition(position).setY(0)
    root.updateWorldMatrix(true, false)
    const isStale = world !== this.world || radius !== this.radius || !root.matrixWorld.equals(this.toWorld)
    let hasChanged = isStale || position.distanceTo(center) > MARGIN * radius
    if (hasChanged) this.gather(world, radius)
    for (const candidate of this.candidates) {
      const x = candidate.plant.position[0] - position.x
      const z = candidate.plant.position[2] - position.z
      const isNear = x * x + z * z <= radius * radius
      hasChanged ||= isNear !== candidate.isNear
      candidate.isNear = isNear
    }
    if (!hasChanged || this.isPublishDue) return
    this.isPublishDue = true
    queueMicrotask(this.publish)
  }

  private gather(world: World | undefined, radius: number): void {
    const { name, position } = this
    const exists = world?.plan.plants.some((plant) => plant.name === name)
    if (world && !exists && !this.hasWarned) {
      this.hasWarned = true
      console.warn(`Sward: usePlants("${name}") lists nothing, as no plant has that name. Check its name prop.`)
    }
    const plants = exists
      ? this.terrain.plantsIn(name, squareAround(position.x, position.z, radius * (1 + MARGIN) + 0.01))
      : []
    this.candidates = plants.map((plant) => ({ plant, isNear: false }))
    this.center.copy(position)
    this.toWorld.copy(this.root.matrixWorld)
    this.world = world
    this.radius = radius
  }

  private readonly publish = () => {
    this.isPublishDue = false
    const known = new Map(this.store.getState().map((plant) => [plant.id, plant]))
    // A plant that has not changed stays the same object, for memoised children.
    const plants = this.candidates
      .filter(({ isNear }) => isNear)
      .map(({ plant }) => (sameData(plant, known.get(plant.id)) ? known.get(plant.id)! : plant))
    if (plants.length !== known.size || plants.some((plant) => plant !== known.get(plant.id)))
      this.store.setState(plants, true)
  }
}
