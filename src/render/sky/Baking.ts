import { Vector3, type Matrix4, type Object3D } from 'three'
import { withDefaults } from '../../core/description/defaults'
import type { NamedLayer } from '../../core/description/names'
import { addAsset } from '../../core/plan/assetIds'
import { World } from '../../core/World'
import { sameData } from '../../streaming/sameData'
import { withView, type ViewPlan } from '../../streaming/ViewPlan'
import type { Field } from '../Field'
import { passOf } from '../Pass'
import { cornersOf, placedMeshes, stampOf, stampOfMatrix } from '../surface/meshes'
import { resolveObject, type ObjectOrRef } from '../surface/SurfaceTracker'
import { Daylight } from './Daylight'

export interface StaticShadowsProps {
  /** The light to cast them from, or a ref to it. @defaultValue the scene's brightest directional light */
  sun?: ObjectOrRef
  /** Objects, or refs to them, whose meshes block the sun besides the ground. @defaultValue none */
  occluders?: readonly ObjectOrRef[]
}

export interface BakingOptions {
  staticShadows?: StaticShadowsProps
  /** Clouds bake nothing, but must know the sun. */
  clouds?: unknown
  /** The plant whose density field is painted on the ground. */
  inspected?: string
}

const MAX_TRIANGLES = 2_000_000

function trianglesOf(objects: Object3D[], worldToGround: Matrix4): Float32Array {
  const placed = objects.flatMap((object) => placedMeshes(object, worldToGround))
  const corners = placed.reduce(
    (sum, { mesh: { geometry } }) => sum + (geometry.index ?? geometry.attributes.position).count,
    0,
  )
  if (corners > 3 * MAX_TRIANGLES)
    throw new Error(
      `Sward: the occluders of <StaticShadows> have ${corners / 3} triangles, and the limit is 2 million. Name simpler stand-ins.`,
    )
  const triangles = new Float32Array(corners * 3)
  const vector = new Vector3()
  let at = 0
  for (const { mesh, matrix } of placed) {
    for (const vertex of cornersOf(mesh))
      vector
        .fromBufferAttribute(mesh.geometry.attributes.position, vertex)
        .applyMatrix4(matrix)
        .toArray(triangles, 3 * at++)
  }
  return triangles.slice(0, 3 * at)
}

/** Watches the sun and the occluders, and adds them to the world that tiles are built from. */
export class Baking {
  private readonly daylight: Daylight
  private options: BakingOptions = {}
  private baked: ViewPlan['baked'] = []
  private occluders: Float32Array | undefined
  private stamp = 0
  private lit: { source: World; view: ViewPlan; world: World } | undefined

  constructor(private readonly field: Field) {
    this.daylight = new Daylight(field)
  }

  set(layers: readonly NamedLayer[], options: BakingOptions): void {
    this.options = options
    this.baked = layers
      .flatMap(({ plants }) => plants.map((plant) => withDefaults(plant)))
      .filter((plant) => passOf(plant, plant.name).lighting === 'baked')
      .map(({ name, bestSided = false }) => ({ name, bestSided }))
    this.field.define('STATIC_SHADOWS', options.staticShadows !== undefined)
  }

  /** Returns whether tiles must be baked again. */
  watch(scene: Object3D, worldToGround: Matrix4): boolean {
    const { staticShadows, clouds } = this.options
    const bakes = staticShadows !== undefined || this.baked.length > 0
    if (!bakes && !clouds) return false
    const hasSunMoved = this.daylight.update(scene, resolveObject(staticShadows?.sun), worldToGround)
    return bakes && (this.watchOccluders(worldToGround) || hasSunMoved)
  }

  /** The same world, if nothing is baked. */
  apply(source: World): World {
    const { staticShadows, inspected } = this.options
    const assets = new Map(source.assets)
    const view: ViewPlan = {
      baked: this.baked,
      inspected: source.plan.plants.find(({ name }) => name === inspected)?.name,
    }
    if (this.daylight.hasSun && (staticShadows || this.baked.length > 0)) {
      const occluders = staticShadows && this.occluders && addAsset(assets, this.occluders)
      view.sun = { direction: this.daylight.baked.toArray(), shadows: staticShadows !== undefined, occluders }
    }
    if (!view.sun && !view.inspected) return source
    if (this.lit?.source !== source || !sameData(this.lit.view, view))
      this.lit = { source, view, world: new World(withView(source.plan, view), assets) }
    return this.lit.world
  }

  private watchOccluders(worldToGround: Matrix4): boolean {
    const sources = this.options.staticShadows?.occluders
    let stamp = 0
    for (let index = 0; sources && index < sources.length; index++) {
      const object = resolveObject(sources[index])
      object?.updateWorldMatrix(true, false)
      if (object) stamp += stampOf(object) + stampOfMatrix(object.matrixWorld) + stampOfMatrix(worldToGround)
    }
    if (stamp === this.stamp) return false
    this.stamp = stamp
    const triangles = trianglesOf(sources?.flatMap((source) => resolveObject(source) ?? []) ?? [], worldToGround)
    this.occluders = triangles.length > 0 ? triangles : undefined
    return true
  }
}
