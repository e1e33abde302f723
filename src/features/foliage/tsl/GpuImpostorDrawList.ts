import { Uniform, Vector2, Vector4 } from 'three'
import { BlockTable } from '../../../backends/webgpu/compute/BlockTable'
import { computeQueueOf } from '../../../backends/webgpu/compute/ComputeQueue'
import { CullingUniforms } from '../../../backends/webgpu/compute/CullingUniforms'
import type { IndirectDraws } from '../../../backends/webgpu/compute/IndirectDraws'
import { RunCuller } from '../../../backends/webgpu/compute/RunCuller'
import { StorageArray } from '../../../backends/webgpu/compute/StorageArray'
import type { DrawStats } from '../../../engine/DrawStats'
import type { RenderContext } from '../../../engine/RenderContext'
import type { CameraView } from '../../../engine/view/CameraView'
import { onBeforePass } from '../../../engine/view/onBeforePass'
import { Bounds } from '../../../streaming/Bounds'
import { BLOCKS } from '../../../streaming/jobs/blocks'
import { LodMetrics } from '../../../streaming/LodMetrics'
import type { ImpostorMaterial, ImpostorMaterials } from '../far/ImpostorBackend'
import { FAR_INSTANCE, ImpostorDrawList, NEAR_INSTANCE, NEAR_RUN } from '../far/ImpostorDrawList'
import type { ImpostorMesh } from '../far/ImpostorMesh'
import { FLOATS_PER_RUN, RunList, type DrawnRuns } from '../far/RunList'
import type { TreeAllocation } from '../far/TreeAllocation'
import type { TreeParts } from '../far/TreeParts'
import cullImpostorsGlsl from './cullImpostors.glsl?raw'
import { GpuCasterList } from './GpuCasterList'
import { GridBuffer } from './GridBuffer'
import occlusionGridGlsl from './occlusionGrid.glsl?raw'
import { RunImage } from './RunImage'
import { treeKernel } from './treeKernel'

/** A tile this much further off than the near impostors reach still gets room for them, since the GPU rounds otherwise. */
const NEAR_SLACK = 1.01

/** Returns a function that makes a mesh's next draw an indirect one of an image's runs. */
function indirectDraw(
  mesh: ImpostorMesh,
  material: ImpostorMaterial,
  treesPerRun: number,
  source: { image: RunImage; draws: IndirectDraws },
  draw: number,
): () => void {
  const { treesPerInstance } = mesh.list
  // Only the GPU knows how many instances there are. Three just needs to know that it must draw.
  const runs: DrawnRuns = { instances: 1, texture: source.image.texture, treesPerRun, treesPerInstance }
  return () => {
    runs.texture = source.image.texture
    source.draws.attach(mesh.geometry, draw)
    mesh.show(runs, material)
  }
}

/**
 * A draw list whose blocks are culled, thinned and given their levels by compute passes. The CPU still lists the tiles in
 * which single impostors stand in for hidden leaves, because those must agree with the meshes. The passes copy their runs.
 */
export class GpuImpostorDrawList extends ImpostorDrawList {
  private readonly table = new BlockTable()
  private readonly image = new RunImage()
  private readonly listedRuns = new StorageArray('vec4', FLOATS_PER_RUN)
  private readonly listedTiles: TreeAllocation[] = []
  private readonly own = {
    treeExtent: new Uniform(new Vector4()),
    gridEye: new Uniform(new Vector4()),
    gridView: new Uniform(new Vector2()),
    listedRows: new Uniform(new Vector2()),
  }
  private readonly tileBounds = new Bounds()
  private readonly tileMetrics = new LodMetrics()
  private readonly culling: CullingUniforms
  private readonly culler: RunCuller
  private readonly gpuCasters: GpuCasterList | undefined
  /** Lists that are never drawn. The CPU fills them when statistics are asked for. */
  private counted: RunList[] | undefined
  private isCounted = true

  constructor(trees: TreeParts, materials: ImpostorMaterials, view: CameraView, context: RenderContext) {
    super(trees, materials, view, context)
    const { meshes, table, image } = this
    const queue = computeQueueOf(context)
    const uniforms = { ...trees.uniforms, ...this.own }
    this.culling = new CullingUniforms(context.environment, queue)
    const kernel = treeKernel(
      `${occlusionGridGlsl}\n${cullImpostorsGlsl}`,
      { ...this.culling.uniforms, ...uniforms },
      { listedRuns: this.listedRuns, gridCells: GridBuffer.of(view).cells },
      image,
    )
    this.culler = new RunCuller(kernel, [6 * NEAR_INSTANCE, 6 * FAR_INSTANCE], table, queue)
    if (meshes[0].castShadow) this.gpuCasters = new GpuCasterList(table, uniforms, view, context)
    const source = { image, draws: this.culler.draws }
    meshes.forEach((mesh, level) => {
      const material = level === 0 ? materials.near : materials.far
      const casters = level === 0 ? this.gpuCasters : undefined
      const showTrees = indirectDraw(mesh, material, mesh.list.treesPerRun, source, level)
      const showCasters = casters && indirectDraw(mesh, materials.depth, NEAR_INSTANCE, casters, 0)
      onBeforePass(
        mesh,
        (camera) => (table.plants > 0 && view.owns(camera) ? showTrees() : mesh.show(undefined, material)),
        (camera) => {
          if (table.plants === 0 || !showCasters) return mesh.show(undefined, materials.depth)
          queue.beforeShadow(camera)
          showCasters()
        },
      )
    })
  }

  override addStats(stats: DrawStats): void {
    this.counted ??= this.lists.map(({ treesPerRun, treesPerInstance }) => new RunList(treesPerRun, treesPerInstance))
    if (this.view.isActive && !this.isCounted) {
      this.listVisible(this.counted, this.drawnTiles())
      this.isCounted = true
    }
    super.addStats(stats, this.counted)
    for (const part of [this.table, this.image, this.listedRuns, this.culler, this.gpuCasters?.image])
      stats.totals.bytes += part?.bytes ?? 0
  }

  override dispose(): void {
    super.dispose()
    for (const part of [this.culler, this.gpuCasters, this.table, this.image, this.listedRuns]) part?.dispose()
  }

  protected override hasRuns(): boolean {
    return this.table.plants > 0
  }

  protected override fill(): void {
    this.isCounted = false
    const rows = this.listTiles()
    if (this.table.plants === 0) return
    this.listVisible(this.lists, this.listedTiles)
    // The near level's last instance may end with empty runs.
    this.image.reserve(rows + this.copyListedRuns() + NEAR_INSTANCE / NEAR_RUN)
    this.setUniforms()
    this.culler.cull()
  }

  /** Fills the table, and returns the most runs that the passes can make of it. */
  private listTiles(): number {
    const { table, listedTiles, tileBounds, tileMetrics } = this
    const { detail, layer } = this.trees
    const tiles = this.drawnTiles()
    let listed = 0
    let rows = 0
    table.clear()
    for (let index = 0; index < tiles.length; index++) {
      const allocation = tiles[index]
      const { data } = allocation
      tileMetrics.measureDistance(allocation.getBounds(tileBounds), this.view.viewpoint)
      const isListed = this.runs.testsSingly(allocation, tileMetrics)
      const before = table.plants
      const at = table.add(allocation, this.context.environment.anchor)
      const { array } = table.tiles
      array[at] = data.floor
      array[at + 1] = data.rise
      array[at + 2] = data.largest
      array[at + 3] = Number(data.rows.length > 0)
      array[at + 4] = Number(isListed)
      const isNear = tileMetrics.apparent < NEAR_SLACK * detail.detailEnd * layer.radius * data.largest
      if (isListed) listedTiles[listed++] = allocation
      // A partly hidden block is drawn twice, and each time its last run may be short.
      else rows += 2 * (Math.ceil((table.plants - before) / (isNear ? NEAR_RUN : FAR_INSTANCE)) + BLOCKS)
    }
    listedTiles.length = listed
    table.finish()
    return rows
  }

  /** Uploads the runs that the CPU has listed, and returns their number. */
  private copyListedRuns(): number {
    const { lists, listedRuns } = this
    const rows = lists[0].runs + lists[1].runs
    this.own.listedRows.value.set(lists[0].runs, lists[1].runs)
    listedRuns.reserve(rows)
    const { array } = listedRuns
    for (let level = 0, at = 0; level < lists.length; level++) {
      const values = lists[level].texture.image.data!
      for (let from = 0; from < lists[level].runs * FLOATS_PER_RUN; from++) array[at++] = values[from]
    }
    listedRuns.upload(0, rows)
    return rows
  }

  private setUniforms(): void {
    const { view, own } = this
    const { detail, layer } = this.trees
    const { anchor } = this.context.environment
    const { occlusion, canBeHidden } = this.runs
    const { grid } = occlusion
    this.culling.set(view, view.frustum.planes, true)
    const extent = own.treeExtent.value
    extent.x = layer.radius
    extent.y = detail.spread
    extent.z = Math.max(detail.top, layer.radius)
    extent.w = layer.materialOptions.hooks?.margin ?? 0
    const eye = own.gridEye.value
    eye.w = canBeHidden ? grid.columns : 0
    if (!canBeHidden) return
    eye.x = grid.eye.x - anchor.x
    eye.y = grid.eye.y
    eye.z = grid.eye.z - anchor.z
    own.gridView.value.x = grid.middleTurn
    own.gridView.value.y = occlusion.impostorTolerance
    GridBuffer.of(view).update(occlusion)
  }
}
