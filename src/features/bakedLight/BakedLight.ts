import { Vector3, type Matrix4, type Object3D } from 'three'
import { withDefaults } from '../../core/description/defaults'
import { addAsset } from '../../core/plan/assetIds'
import type { World } from '../../core/World'
import { SceneLights } from '../../engine/environment/SceneLights'
import { singleUse, type FeatureInput, type FeatureRenderer } from '../../engine/Feature'
import { lightingOf } from '../../engine/plants/MaterialOptions'
import type { ErrorOwner, RenderContext } from '../../engine/RenderContext'
import { fingerprintOf, fingerprintOfMatrix } from '../../engine/scene/fingerprints'
import { cornersOf, countTriangles, placedMeshes } from '../../engine/scene/meshes'
import { resolveObject, type ObjectOrRef } from '../../engine/scene/ObjectOrRef'
import type { TileTree } from '../../streaming/TileTree'
import { ViewWorld, type ViewPlan } from '../../streaming/ViewPlan'

export interface StaticShadowsProps {
  /** The light to cast them from, or a ref to it. @defaultValue the scene's brightest directional light */
  sun?: ObjectOrRef
  /** Objects, or refs to them, whose meshes block the sun besides the ground. @defaultValue none */
  occluders?: readonly ObjectOrRef[]
}

const MAX_TRIANGLES = 2_000_000
/** The sun may move by this angle, half a degree, before light is baked again. */
const SAME_SUN = (0.5 * Math.PI) / 180

function isRebuilding(trees: readonly TileTree[]): boolean {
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
export class BakedLight implements FeatureRenderer<StaticShadowsProps> {
  /**
   * True if the sun and the occluders have stopped moving, but the previous bake must finish before theirs can start.
   */
  isBusy = false
  private readonly lights: SceneLights
  private readonly lit = new ViewWorld()
  private staticShadows: StaticShadowsProps | undefined
  /** The `<StaticShadows>` component, which throws the errors of its occluders. */
  private owner!: ErrorOwner
  private baked: ViewPlan['baked'] = []
  private occluders: Float32Array | undefined
  /** `used` holds the sun and the occluders of the last bake, and `seen` those of the last frame. */
  private readonly used = { toSun: new Vector3(), fingerprint: 0 }
  private readonly seen = { toSun: new Vector3(), fingerprint: 0 }

  constructor(
    private readonly context: RenderContext,
    private readonly enableShadowShaders: (isOn: boolean) => void,
  ) {
    this.lights = new SceneLights(context.environment)
  }

  private get bakes(): boolean {
    return this.staticShadows !== undefined || this.baked.length > 0
  }

  set({ world, layers, uses }: FeatureInput<StaticShadowsProps>): World {
    const staticShadows = (this.staticShadows = singleUse(uses, '<StaticShadows>'))
    this.owner = uses[0]
    this.baked = layers
      .flatMap(({ plants }) => plants.map((plant) => withDefaults(plant)))
      .filter((plant) => lightingOf(plant) === 'baked')
      .map(({ name, bestSided = false }) => ({ name, bestSided }))
    this.context.environment.sun = staticShadows?.sun
    this.enableShadowShaders(staticShadows !== undefined)
    this.followScene()
    if (!this.bakes || this.used.toSun.lengthSq() === 0) return world

    const assets = new Map(world.assets)
    const occluders = staticShadows && this.occluders && addAsset(assets, this.occluders)
    const sun = { direction: this.used.toSun.toArray(), shadows: staticShadows !== undefined, occluders }
    return this.lit.of(world, { baked: this.baked, sun }, assets)
  }

  update(): void {
    try {
      if (this.followScene()) this.context.refresh()
    } catch (error) {
      this.context.reportError(error, this.owner)
    }
  }

  dispose(): void {}

  /** Returns whether tiles must be baked again. */
  private followScene(): boolean {
    this.isBusy = false
    if (!this.bakes) return false
    const { worldToGround } = this.context.environment.viewer
    this.lights.update(this.context.scene)
    const { used, seen } = this
    const { toSun } = this.lights
    const fingerprint = this.fingerprintOccluders(worldToGround)
    const isAtRest = fingerprint === seen.fingerprint && toSun.equals(seen.toSun)
    seen.fingerprint = fingerprint
    seen.toSun.copy(toSun)
    if (fingerprint === used.fingerprint && toSun.distanceTo(used.toSun) < SAME_SUN) return false
    // Near tiles are rebuilt first, so restarting the bake at each move would never reach the far ones.
    if (used.toSun.lengthSq() > 0 && isRebuilding(this.context.trees)) {
      this.isBusy = isAtRest
      return false
    }
    if (fingerprint !== used.fingerprint) this.readOccluders(worldToGround)
    used.fingerprint = fingerprint
    used.toSun.copy(toSun)
    return true
  }

  private fingerprintOccluders(worldToGround: Matrix4): number {
    const sources = this.staticShadows?.occluders
    let fingerprint = 0
    for (let index = 0; sources && index < sources.length; index++) {
      const object = resolveObject(sources[index])
      object?.updateWorldMatrix(true, false)
      if (object)
        fingerprint +=
          fingerprintOf(object) + fingerprintOfMatrix(object.matrixWorld) + fingerprintOfMatrix(worldToGround)
    }
    return fingerprint
  }

  private readOccluders(worldToGround: Matrix4): void {
    const objects = this.staticShadows?.occluders?.flatMap((source) => resolveObject(source) ?? []) ?? []
    const triangles = trianglesOf(objects, worldToGround)
    this.occluders = triangles.length > 0 ? triangles : undefined
  }
}
