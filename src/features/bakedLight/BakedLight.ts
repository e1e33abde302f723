import { Vector3, type Matrix4, type Object3D } from 'three'
import { withDefaults } from '../../core/description/defaults'
import type { NamedLayer } from '../../core/description/names'
import { addAsset } from '../../core/plan/assetIds'
import { World } from '../../core/World'
import { sameData } from '../../core/sameData'
import type { TileTree } from '../../streaming/TileTree'
import { withView, type ViewPlan } from '../../streaming/ViewPlan'
import type { RenderContext } from '../../engine/RenderContext'
import { materialOptionsOf } from '../../engine/plants/MaterialOptions'
import { cornersOf, countTriangles, placedMeshes, stampOf, stampOfMatrix } from '../../engine/scene/meshes'
import { resolveObject, type ObjectOrRef } from '../surface/SurfaceTracker'
import { SceneLights } from '../../engine/environment/SceneLights'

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
/** Radians that the sun may move before light is baked again: half a degree. */
const SAME_SUN = (0.5 * Math.PI) / 180

function isRenewing(trees: readonly TileTree[]): boolean {
  for (const { pending } of trees) {
    for (const tile of pending) if (tile.resident && tile.wanted && tile.staleQuarters(tile.resident) !== 0) return true
  }
  return false
}

function trianglesOf(objects: Object3D[], worldToGround: Matrix4): Float32Array {
  const placed = objects.flatMap((object) => placedMeshes(object, worldToGround))
  const count = placed.reduce((sum, { mesh }) => sum + countTriangles(mesh), 0)
  if (count > MAX_TRIANGLES)
    throw new Error(
      `Sward: the occluders of <StaticShadows> have ${count} triangles, and the limit is 2 million. Name simpler stand-ins.`,
    )
  const triangles = new Float32Array(count * 9)
  const vector = new Vector3()
  let at = 0
  for (const { mesh, matrix } of placed) {
    for (const vertex of cornersOf(mesh))
      vector
        .fromBufferAttribute(mesh.geometry.attributes.position, vertex)
        .applyMatrix4(matrix)
        .toArray(triangles, 3 * at++)
  }
  return triangles
}

/** Watches the sun and the occluders, and adds them to the world that tiles are built from. */
export class BakedLight {
  /** The sun and the occluders have come to rest, and their bake is waiting for the last one to finish. */
  isBehind = false
  private readonly daylight: SceneLights
  private options: BakingOptions = {}
  private baked: ViewPlan['baked'] = []
  private occluders: Float32Array | undefined
  /** As they were last baked, and as they were last seen. */
  private readonly used = { toSun: new Vector3(), stamp: 0 }
  private readonly seen = { toSun: new Vector3(), stamp: 0 }
  private lit: { source: World; view: ViewPlan; world: World } | undefined

  constructor(
    private readonly field: RenderContext,
    private readonly streamer: { trees: readonly TileTree[] },
  ) {
    this.daylight = new SceneLights(field)
  }

  set(layers: readonly NamedLayer[], options: BakingOptions): void {
    this.options = options
    this.baked = layers
      .flatMap(({ plants }) => plants.map((plant) => withDefaults(plant)))
      .filter((plant) => materialOptionsOf(plant, plant.name).lighting === 'baked')
      .map(({ name, bestSided = false }) => ({ name, bestSided }))
    this.field.define('STATIC_SHADOWS', options.staticShadows !== undefined)
  }

  /** Returns whether tiles must be baked again. */
  watch(scene: Object3D, worldToGround: Matrix4): boolean {
    const { staticShadows, clouds } = this.options
    const bakes = staticShadows !== undefined || this.baked.length > 0
    this.isBehind = false
    if (bakes || clouds) this.daylight.update(scene, resolveObject(staticShadows?.sun), worldToGround)
    if (!bakes) return false

    const { used, seen } = this
    const { toSun } = this.daylight
    const stamp = this.stampOccluders(worldToGround)
    const isAtRest = stamp === seen.stamp && toSun.equals(seen.toSun)
    seen.stamp = stamp
    seen.toSun.copy(toSun)
    if (stamp === used.stamp && toSun.distanceTo(used.toSun) < SAME_SUN) return false
    // Near tiles are renewed first, so starting over at each move would never reach the far ones.
    if (used.toSun.lengthSq() > 0 && isRenewing(this.streamer.trees)) {
      this.isBehind = isAtRest
      return false
    }
    if (stamp !== used.stamp) this.readOccluders(worldToGround)
    used.stamp = stamp
    used.toSun.copy(toSun)
    return true
  }

  /** The same world, if nothing is baked. */
  apply(source: World): World {
    const { staticShadows, inspected } = this.options
    const assets = new Map(source.assets)
    const view: ViewPlan = {
      baked: this.baked,
      inspected: source.plan.plants.find(({ name }) => name === inspected)?.name,
    }
    if (this.used.toSun.lengthSq() > 0 && (staticShadows || this.baked.length > 0)) {
      const occluders = staticShadows && this.occluders && addAsset(assets, this.occluders)
      view.sun = { direction: this.used.toSun.toArray(), shadows: staticShadows !== undefined, occluders }
    }
    if (!view.sun && !view.inspected) return source
    if (this.lit?.source !== source || !sameData(this.lit.view, view))
      this.lit = { source, view, world: new World(withView(source.plan, view), assets) }
    return this.lit.world
  }

  private stampOccluders(worldToGround: Matrix4): number {
    const sources = this.options.staticShadows?.occluders
    let stamp = 0
    for (let index = 0; sources && index < sources.length; index++) {
      const object = resolveObject(sources[index])
      object?.updateWorldMatrix(true, false)
      if (object) stamp += stampOf(object) + stampOfMatrix(object.matrixWorld) + stampOfMatrix(worldToGround)
    }
    return stamp
  }

  private readOccluders(worldToGround: Matrix4): void {
    const objects = this.options.staticShadows?.occluders?.flatMap((source) => resolveObject(source) ?? []) ?? []
    const triangles = trianglesOf(objects, worldToGround)
    this.occluders = triangles.length > 0 ? triangles : undefined
  }
}
