import type { DrawStats } from '../../engine/DrawStats'
import type { RenderContext } from '../../engine/RenderContext'
import { disposeMesh } from '../../engine/scene/disposeMesh'
import type { CameraView } from '../../engine/view/CameraView'
import { onBeforePass } from '../../engine/view/onBeforePass'
import { AFTER_OPAQUE } from '../../engine/view/renderOrder'
import { Revisions } from '../../engine/view/Revisions'
import { SortThreshold } from '../../engine/view/SortThreshold'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import type { PlantTree } from '../../streaming/PlantTree'
import type { Planes } from '../../streaming/Viewpoint'
import { BackToFront } from './BackToFront'
import type { BladePool } from './BladePool'
import { BlockList } from './BlockList'
import { ChunkMesh } from './ChunkMesh'
import type { GrassLook } from './GrassLook'
import type { BatchMaterials } from './GrassMaterials'
import type { GrassStyle } from './GrassStyle'

/** A mirror or a minimap takes few blades from each block, and would leave most of a full chunk empty. */
const BLADES_PER_SMALL_CHUNK = 16

/** One grass in a batch. */
export interface BatchMember {
  tree: PlantTree<BladeTile>
  look: GrassLook
}

/** What all the draw lists of a batch share. */
export interface BatchContents {
  readonly style: GrassStyle
  readonly materials: BatchMaterials
  readonly pool: BladePool
  readonly members: readonly BatchMember[]
  /** The numbers of each member's look, one after another. */
  readonly values: Float32Array
  /** Counts changes of the members, their tiles, the ground under them and the anchor. */
  readonly revision: number
}

/** The blades of one batch that one camera sees, in one mesh for each level of detail. */
export class GrassDrawList {
  /** The meshes from near to far, followed by the one that casts shadows, if there is one. */
  readonly meshes: ChunkMesh[]
  protected readonly levels: ChunkMesh[]
  private readonly shadowMesh: ChunkMesh | undefined
  private readonly blocks: BlockList
  private readonly listed = new Revisions()
  private readonly sorted = new SortThreshold()
  private readonly backToFront = new BackToFront()
  /** It holds two numbers for each member: the plants and the triangles that it draws. */
  private readonly costs: Float64Array
  private drawsLast = false

  constructor(
    protected readonly batch: BatchContents,
    capacity: number,
    protected readonly view: CameraView,
    protected readonly context: RenderContext,
  ) {
    const { materialOptions, lodGeometries, fixedGeometry } = batch.style
    const { near, far, shadow } = batch.materials
    this.costs = new Float64Array(2 * capacity)
    this.blocks = new BlockList(view, materialOptions.alphaBlend)
    const perChunk = view.isMain ? undefined : BLADES_PER_SMALL_CHUNK
    this.levels = materialOptions.alphaBlend
      ? [new ChunkMesh(fixedGeometry, near, 1)]
      : lodGeometries.map(
          (lodGeometry) => new ChunkMesh(lodGeometry, lodGeometry === lodGeometries.at(-1) ? far : near, perChunk),
        )
    this.shadowMesh = materialOptions.castShadow
      ? Object.assign(new ChunkMesh(fixedGeometry, near), { castShadow: true })
      : undefined
    this.meshes = this.levels.concat(this.shadowMesh ?? [])
    this.setOrder(false)
    for (const mesh of this.meshes) {
      const { castShadow } = mesh
      // Variance shadow maps draw every receiver too, and a split screen draws every view's meshes with each camera.
      onBeforePass(
        mesh,
        (camera) => (mesh.geometry.instanceCount = !castShadow && view.owns(camera) ? mesh.chunks : 0),
        () => (mesh.geometry.instanceCount = castShadow ? mesh.chunks : 0),
      )
      mesh.receiveShadow = materialOptions.receiveShadow
      mesh.customDepthMaterial = mesh.customDistanceMaterial = shadow
      view.object.add(mesh)
    }
  }

  prepare(): void {
    const { view, sorted } = this
    const { materialOptions, cardAtlas } = this.batch.style
    if (cardAtlas && view.drawsCutOutsLast !== this.drawsLast) this.setOrder(view.drawsCutOutsLast)
    if (materialOptions.alphaBlend) sorted.update(view)
    if (!this.listed.haveChanged(this.batch.revision, materialOptions.alphaBlend ? sorted.revision : view.revision))
      return
    for (const mesh of this.meshes) {
      mesh.position.copy(this.context.environment.anchor)
      mesh.begin()
    }
    this.fill()
  }

  addStats(stats: DrawStats, levels = this.levels): void {
    const { costs } = this
    for (const mesh of this.meshes) stats.totals.bytes += mesh.bytes
    if (!this.view.isActive) return
    this.batch.members.forEach(({ tree }, layer) => stats.addPlants(tree.name, costs[2 * layer], costs[2 * layer + 1]))
    for (const mesh of levels) stats.addDraw(mesh.triangles)
  }

  dispose(): void {
    this.meshes.forEach(disposeMesh)
  }

  protected fill(): void {
    this.listVisible(this.levels)
    if (this.shadowMesh) this.listCasters(this.shadowMesh)
    for (const mesh of this.meshes) mesh.finish()
  }

  private setOrder(drawsLast: boolean): void {
    const { materialOptions, features, cardAtlas } = this.batch.style
    const { levels } = this
    this.drawsLast = drawsLast
    for (let index = 0; index < levels.length; index++) {
      // Blended cards lie behind the blades that hand over to them.
      if (materialOptions.alphaBlend) levels[index].renderOrder = features.handsOver && cardAtlas ? -0.01 : 0
      // Near levels are drawn first and, when possible, before the ground, so that the depth test skips what they hide.
      else levels[index].renderOrder = (drawsLast ? AFTER_OPAQUE : 0) + (index - levels.length) / 100
    }
  }

  protected listVisible(levels: ChunkMesh[]): void {
    const { blocks, costs, view } = this
    const { anchor } = this.context.environment
    const { alphaBlend } = this.batch.style.materialOptions
    this.listBlocks(view.frustum.planes)
    costs.fill(0)
    for (let place = 0; place < blocks.length; place++) {
      const run = blocks.at(place)
      const mesh = levels[Math.max(0, levels.length - 1 - run.detail)]
      costs[2 * run.layer] += run.count
      costs[2 * run.layer + 1] += (run.count * mesh.lodGeometry.indices.length) / 3
      if (!alphaBlend) mesh.addRun(run, 0, run.count, anchor)
    }
    if (alphaBlend) this.backToFront.fill(levels[0], blocks, view.sortOrigin, anchor)
  }

  private listCasters(mesh: ChunkMesh): void {
    const { blocks } = this
    this.listBlocks(undefined)
    for (let place = 0; place < blocks.length; place++)
      mesh.addRun(blocks.at(place), 0, blocks.at(place).count, this.context.environment.anchor)
  }

  private listBlocks(planes: Planes | undefined): void {
    const { blocks } = this
    const { members, pool } = this.batch
    blocks.clear()
    for (let layer = 0; layer < members.length; layer++) {
      const { tree, look } = members[layer]
      for (const tile of tree.drawn) {
        const allocation = pool.allocations.get(tile)
        if (!allocation) continue
        allocation.snapTo(this.context.environment.ground)
        blocks.addTile(allocation, look, layer, planes)
      }
    }
    blocks.sort()
  }
}
