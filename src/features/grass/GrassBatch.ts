import type { Compilation } from '../../engine/Backend'
import type { RenderContext } from '../../engine/RenderContext'
import type { CameraView } from '../../engine/view/CameraView'
import { DrawLists } from '../../engine/view/DrawLists'
import { Revisions } from '../../engine/view/Revisions'
import type { BladePool } from './BladePool'
import { GrassDrawList, type BatchContents, type BatchMember } from './GrassDrawList'
import { GRASS_FLOATS } from './GrassLook'
import type { BatchMaterials, GrassMaterials } from './GrassMaterials'
import type { GrassStyle } from './GrassStyle'

/** Grasses of one style, which share their materials. Any number of tiles and layers take one draw for each level. */
export class GrassBatch implements BatchContents {
  members: readonly BatchMember[] = []
  revision = 0
  readonly materials: BatchMaterials
  readonly lists: DrawLists<GrassDrawList>
  readonly compilation: Compilation
  readonly values: Float32Array
  private readonly seen = new Revisions()

  /** `capacity` is the most members that it can have. */
  constructor(
    readonly style: GrassStyle,
    capacity: number,
    readonly pool: BladePool,
    private readonly context: RenderContext,
    materials: GrassMaterials,
  ) {
    this.values = new Float32Array(capacity * GRASS_FLOATS)
    this.materials = materials.create(style, this.values, pool)
    // Blended blades are sorted one by one, which is left to the CPU.
    const List = (!style.materialOptions.alphaBlend && context.backend.gpuVersionOf?.(GrassDrawList)) || GrassDrawList
    this.lists = new DrawLists((view) => new List(this, capacity, view, context))
    this.compilation = context.backend.compile(this.lists.of(context.views.main).meshes)
  }

  setMembers(members: readonly BatchMember[]): void {
    this.members = members
    this.seen.reset()
  }

  prepare(views: readonly CameraView[], poolRevision: number): void {
    const { members } = this
    const { ground, anchor, anchorRevision, viewer } = this.context.environment
    let tiles = poolRevision
    for (const { tree } of members) tiles += tree.drawnRevision
    if (this.seen.haveChanged(tiles, ground.revision, anchorRevision, viewer.budget.revision)) {
      this.revision++
      for (let layer = 0; layer < members.length; layer++) {
        members[layer].look.setDetail(members[layer].tree.thinning)
        members[layer].look.follow(anchor)
        this.values.set(members[layer].look.values, layer * GRASS_FLOATS)
      }
    }
    for (const view of views) this.lists.of(view).prepare()
  }

  dispose(): void {
    this.compilation.dispose()
    this.lists.dispose()
    for (const material of new Set(Object.values(this.materials))) material.dispose()
  }
}
