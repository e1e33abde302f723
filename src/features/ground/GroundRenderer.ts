import { Heightfield } from '../../core/ground/Heightfield'
import { sameData } from '../../core/sameData'
import type { DrawStats } from '../../engine/DrawStats'
import type { FeatureInput, FeatureRenderer } from '../../engine/Feature'
import type { TerrainOptions } from '../../engine/input/TerrainInput'
import type { RenderContext } from '../../engine/RenderContext'
import { Revisions } from '../../engine/view/Revisions'
import { GroundTree } from '../../streaming/GroundTree'
import { GroundCuller } from './GroundCuller'
import type { GroundMaterials } from './GroundMaterials'
import { GroundMeshes } from './GroundMeshes'
import { LayerLooks } from './LayerLooks'

/** Draws a heightfield's tiles, in the colours of its layers. */
export class GroundRenderer implements FeatureRenderer {
  private tree: GroundTree | undefined
  /** The tree for a new grid of vertices. It replaces `tree` once it has no holes. */
  private next: GroundTree | undefined
  private options!: TerrainOptions
  private readonly looks: LayerLooks
  private readonly culler: GroundCuller
  private readonly meshes: GroundMeshes
  private readonly compiled = new Revisions()
  private readonly shown = new Revisions()
  /** Whether the meshes in the scene are older than the tree's selection, because a shader is compiling. */
  private isBehind = false

  constructor(
    private readonly context: RenderContext,
    private readonly materials: GroundMaterials,
  ) {
    this.looks = new LayerLooks(context, materials)
    this.culler = new GroundCuller(context.environment.ground)
    this.meshes = new GroundMeshes(context, materials, this.culler.tiles)
    context.root.add(this.culler)
  }

  get trees(): GroundTree[] {
    return [this.tree, this.next].flatMap((tree) => tree ?? [])
  }

  get isBusy(): boolean {
    return this.next !== undefined || this.looks.isWaiting
  }

  set({ world, layers, options }: FeatureInput): void {
    const { ground } = world
    this.options = options
    this.looks.set(layers)
    this.culler.visible = !this.context.environment.showsOverdraw
    this.compiled.reset()
    this.shown.reset()
    this.meshes.keepOnly(options.material)
    if (!options.drawGround || !(ground instanceof Heightfield)) return this.clear()

    if (sameData(this.tree?.lattice, ground.lattice)) this.next = undefined
    else if (!sameData(this.next?.lattice, ground.lattice)) this.next = new GroundTree(world)
    if (!this.tree) this.swap()
    const newest = this.next ?? this.tree!
    newest.world = world
  }

  afterSet(): void {
    this.looks.setTextures()
    this.update()
  }

  update(): void {
    this.looks.textures?.update()
    this.meshes.endFrame()
    if (this.next?.isComplete) {
      this.swap()
      this.context.refresh()
    }
    const { tree } = this
    if (!tree || !this.compiled.haveChanged(tree.id, tree.residentRevision)) return
    if (!this.options.material) this.looks.findRock(tree)
    // The shaders would be compiled twice if they did not wait for the textures' code. Its arrival calls `set` again.
    if (!this.looks.isWaiting) this.meshes.compile(tree, this.options.material)
  }

  prepare(): void {
    const { tree, options, culler } = this
    const { environment, views, root, scene, backend } = this.context
    this.looks.textures?.followAnchor()
    if (!tree) return
    if (
      this.shown.haveChanged(tree.id, tree.drawnRevision, tree.morphRevision, environment.anchorRevision) ||
      this.isBehind
    ) {
      this.isBehind = !this.meshes.show(tree, options)
      if (!this.isBehind) environment.ground.update(tree.drawn)
      this.meshes.place()
      culler.invalidate()
    }
    const isOpaque = !options.material && !scene.overrideMaterial && !backend.hasClippingPlanes
    culler.cull(views.camera, root.matrixWorld, tree.world.ground.bounds, tree.isComplete && !this.isBehind && isOpaque)
    environment.horizon = culler.visible ? culler.validHorizon : undefined
  }

  restore(): void {
    this.looks.textures?.restore()
  }

  addStats(stats: DrawStats): void {
    stats.totals.bytes += this.looks.textures?.bytes ?? 0
    this.meshes.addStats(stats, this.culler.tiles.camerasBelow.has(this.context.views.camera))
  }

  dispose(): void {
    this.clear()
    this.culler.removeFromParent()
    this.looks.dispose()
    this.materials.dispose()
  }

  private swap(): void {
    this.tree = this.next
    this.next = undefined
  }

  private clear(): void {
    this.tree = this.next = undefined
    this.meshes.clear()
    this.context.environment.ground.update([])
    this.context.environment.horizon = undefined
  }
}
