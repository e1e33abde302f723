import { Vector3 } from 'three'
import { Heightfield } from '../../core/ground/Heightfield'
import { distanceTo } from '../../core/region'
import { sameData } from '../../core/sameData'
import type { World } from '../../core/World'
import type { DrawStats } from '../../engine/DrawStats'
import type { FeatureInput, FeatureRenderer } from '../../engine/Feature'
import type { Compilation } from '../../engine/Backend'
import type { RenderContext } from '../../engine/RenderContext'
import { Revisions } from '../../engine/view/Revisions'
import { GroundTree } from '../../streaming/GroundTree'
import type { WaterPatch } from '../../streaming/water/WaterPatch'
import { DepthMaps } from './DepthMaps'
import { LandPanorama } from './LandPanorama'
import { findMirrors, nearestMirror, type MirrorPlane } from './mirrors'
import { surfacePatches } from './surfacePatches'
import { waterLooks, type WaterLook } from './waterLooks'
import type { WaterMaps, WaterMaterial } from './WaterMaterial'
import { WaterMesh, type PlacedPatch } from './WaterMesh'

/** The land's reflection is traced again when the viewer has moved this many metres. The shader makes up for less. */
const RETRACE_DISTANCE = 1.5
/** `settled()` waits for that only after a move of this many metres, so that it resolves under a moving camera too. */
const STALE_DISTANCE = 20

/** Draws the water that the ground's tiles hold. */
export class WaterRenderer implements FeatureRenderer {
  /** A terrain that draws no ground still needs its tiles, for the water on them. */
  trees: GroundTree[] = []
  private readonly maps: WaterMaps
  private readonly shader: WaterMaterial
  private readonly mesh: WaterMesh
  private compilation: Compilation | undefined
  private world!: World
  private looks: WaterLook[] = []
  private mirrors: MirrorPlane[] = []
  /** What the mesh depends on, besides the patches. */
  private drawnWith: unknown
  private placed: PlacedPatch[] = []
  private onSurface: { key: unknown[]; placed: PlacedPatch[] } | undefined
  private readonly listed = new Revisions()
  private readonly built = new Revisions()
  private listRevision = 0
  /** Where the viewer was in the last frame. */
  private readonly lastPlace = new Vector3()
  /** Where the viewer was when the last tracing of the land's reflection began. */
  private readonly tracedFrom = new Vector3()
  /** Whether the drawn tiles have changed since then. */
  private isLandStale = false
  /** Whether `settled()` waits for the tracing that is under way. */
  private isLandAwaited = false
  /** Any change of props may recolour the land. `settled()` does not wait for that, since apps animate props. */
  private hasNewColors = false

  constructor(
    private readonly context: RenderContext,
    createMaterial: (maps: WaterMaps) => WaterMaterial,
  ) {
    this.maps = { depths: new DepthMaps(), land: new LandPanorama(context.environment.palette) }
    this.shader = createMaterial(this.maps)
    this.mesh = new WaterMesh(this.shader.material)
    this.mesh.onBeforeRender = (_renderer, _scene, camera) => this.shader.drawMirror(this.mesh, camera)
    this.mesh.visible = false
    context.root.add(this.mesh)
  }

  get isBusy(): boolean {
    this.listPatches()
    const hasJumped = this.tracedFrom.distanceTo(this.context.environment.viewer.view) > STALE_DISTANCE
    return this.reflectsLand && (this.isLandAwaited || this.isLandStale || hasJumped)
  }

  get showsWind(): boolean {
    return this.mesh.triangles > 0
  }

  private get tree(): GroundTree | undefined {
    const { trees } = this.context
    for (let index = 0; index < trees.length; index++)
      if (trees[index] instanceof GroundTree) return trees[index] as GroundTree
    return undefined
  }

  private get reflectsLand(): boolean {
    return this.placed.length > 0 && this.tree !== undefined
  }

  set({ world, options, water = [] }: FeatureInput): void {
    const { ground, waters } = world
    const { environment, backend } = this.context
    this.world = world
    const needsTree = waters && !options.drawGround && ground instanceof Heightfield
    if (!needsTree) this.trees = []
    else if (sameData(this.trees[0]?.lattice, ground.lattice)) this.trees[0].world = world
    else this.trees = [new GroundTree(world)]

    if (ground instanceof Heightfield || !waters) this.onSurface = undefined
    else {
      const key = [world.plan.ground, waters]
      if (!sameData(key, this.onSurface?.key)) this.onSurface = { key, placed: surfacePatches(waters.plan, ground) }
    }

    const { sea, rivers = [] } = waters?.plan ?? {}
    this.mirrors = findMirrors(waters?.plan, water)
    if (rivers.length > 0 && environment.wind.props.time === undefined) environment.wind.clockReaders.add(this)
    else environment.wind.clockReaders.delete(this)
    this.hasNewColors = true
    this.shader.update()
    if (waters) this.compilation ??= backend.compile([this.mesh])
    const looks = waterLooks(water)
    if (!sameData([looks, sea, ground.bounds], this.drawnWith)) this.built.reset()
    this.drawnWith = [looks, sea, ground.bounds]
    this.looks = looks
    this.relist(this.tree)
  }

  update(): void {
    const { land } = this.maps
    const { view } = this.context.environment.viewer
    const isMoving = !this.lastPlace.equals(view)
    this.lastPlace.copy(view)
    this.listPatches()
    if (!this.reflectsLand) return
    const moved = this.tracedFrom.distanceTo(view)
    if (!land.isTracing && (this.isLandStale || this.hasNewColors || moved > RETRACE_DISTANCE)) {
      this.isLandAwaited = this.isLandStale || moved > STALE_DISTANCE
      this.isLandStale = this.hasNewColors = false
      this.tracedFrom.copy(view)
      land.begin(view, this.mostVisibleLevel())
    }
    if (!land.isTracing) return
    // Hurrying costs several milliseconds a frame, which a moving viewer would feel.
    land.trace(this.tree!.drawn, this.isLandAwaited && !isMoving)
    this.isLandAwaited &&= land.isTracing
    this.context.requestFrame()
  }

  prepare(): void {
    const { environment, scene } = this.context
    const { mesh, shader } = this
    this.listPatches()
    if (this.built.haveChanged(this.listRevision, environment.anchorRevision)) this.build()
    // A pass with a material of its own would draw the whole mesh, which is larger than the water.
    const isShown = !scene.overrideMaterial && !environment.showsOverdraw && !shader.isMirroring
    mesh.visible = isShown && mesh.triangles > 0 && this.compilation?.isReady === true
    shader.mirrorLevel = nearestMirror(this.mirrors, environment.viewer.view)?.level
    shader.update()
  }

  addStats(stats: DrawStats): void {
    const { mesh, maps, shader } = this
    stats.totals.bytes += mesh.bytes + maps.depths.bytes + maps.land.bytes + shader.bytes
    if (mesh.visible) stats.addDraw(mesh.triangles)
  }

  restore(): void {
    this.maps.depths.restore()
  }

  dispose(): void {
    this.context.environment.wind.clockReaders.delete(this)
    this.mesh.removeFromParent()
    for (const part of [this.compilation, this.mesh.geometry, this.shader, this.maps.depths, this.maps.land])
      part?.dispose()
  }

  private listPatches(): void {
    const { tree } = this
    if (!this.listed.haveChanged(tree?.id ?? -1, tree?.drawnRevision)) return
    this.isLandStale = true
    this.relist(tree)
  }

  /** Kept out of `listPatches`, which runs every frame: V8 would allocate these closures on each call. */
  private relist(tree: GroundTree | undefined): void {
    const drawn = this.world.waters && this.looks.length > 0 ? (tree?.drawn ?? []) : []
    const placed =
      this.onSurface?.placed ??
      drawn.flatMap(({ resident, region }) =>
        'waterDepths' in resident!.data ? { patch: resident!.data as unknown as WaterPatch, region } : [],
      )
    if (placed.length === this.placed.length && placed.every(({ patch }, at) => patch === this.placed[at].patch)) return
    this.placed = placed
    this.listRevision++
  }

  private build(): void {
    const { mesh, placed, looks, world } = this
    const sea = world.waters?.plan.sea
    const look = sea && looks[sea.index]
    mesh.position.copy(this.context.environment.anchor)
    const layers = this.maps.depths.hold(placed.map(({ patch }) => patch))
    mesh.build(placed, layers, looks, look && { level: sea.level, look, around: world.ground.bounds })
  }

  /** Returns the level of the patch whose water looks largest from the viewer. */
  private mostVisibleLevel(): number {
    const { x, y, z } = this.context.environment.viewer.view
    let level = 0
    let largest = -1
    for (const { patch, region } of this.placed) {
      const distance = distanceTo(region, x, z) + (region.maxX - region.minX) / 2 + Math.abs(y - patch.waterLevel)
      const size = patch.waterArea / (distance * distance)
      if (size > largest) level = patch.waterLevel
      largest = Math.max(largest, size)
    }
    return level
  }
}
