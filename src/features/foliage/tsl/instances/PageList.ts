import { Uniform, type Vector3 } from 'three'
import { StorageArray } from '../../../../backends/webgpu/compute/StorageArray'
import { PAGE_SIZE } from './PagedTile'
import type { PagePool } from './PagePool'
import type { PlanTable } from './PlanTable'
import type { TileSelector } from './TileSelector'

/** These must match `instanceTables.glsl`. */
const LAYER_VECTORS = 5
const PAGE_VECTORS = 2

/** The numbers of each layer, followed by the pages that the kernels go through. It is uploaded only when it changes. */
export class PageList {
  readonly rows = new StorageArray('vec4', 4)
  readonly uniforms = { layerCount: new Uniform(0), pageCount: new Uniform(0) }
  private draft = new Float32Array(0)

  write(selectors: readonly TileSelector[], pool: PagePool, plan: PlanTable, anchor: Vector3): void {
    let pages = 0
    for (let index = 0; index < pool.usedCount; index++) pages += pool.used[index]!.pages.length
    const vectors = LAYER_VECTORS * selectors.length + PAGE_VECTORS * pages
    if (this.rows.reserve(vectors) || this.draft.length === 0) this.draft = new Float32Array(this.rows.array.length)
    const { layerCount, pageCount } = this.uniforms
    layerCount.value = selectors.length
    pageCount.value = 0
    for (let layer = 0; layer < selectors.length; layer++) {
      const firstPage = pageCount.value
      this.writePages(selectors[layer], layer, pool, anchor)
      this.writeLayer(selectors[layer], layer, firstPage, plan)
    }

    const { draft } = this
    const { array } = this.rows
    let same = 0
    while (same < 4 * vectors && array[same] === draft[same]) same++
    if (same === 4 * vectors) return
    array.set(draft)
    this.rows.upload(same >> 2, vectors - (same >> 2))
  }

  private writePages({ firstTile, endTile }: TileSelector, layer: number, pool: PagePool, anchor: Vector3): void {
    const { draft } = this
    const { layerCount, pageCount } = this.uniforms
    for (let index = firstTile; index < endTile; index++) {
      const { pages, instances } = pool.used[index]!
      for (let page = 0; page < pages.length; page++) {
        const at = 4 * (LAYER_VECTORS * layerCount.value + PAGE_VECTORS * pageCount.value++)
        draft[at] = instances.tile.region.minX - anchor.x
        draft[at + 1] = instances.tile.region.minZ - anchor.z
        draft[at + 2] = pages[page]
        draft[at + 3] = Math.min(instances.data.count - page * PAGE_SIZE, PAGE_SIZE)
        draft[at + 4] = layer
        draft[at + 5] = instances.tile.quarters
      }
    }
  }

  private writeLayer(selector: TileSelector, index: number, firstPage: number, plan: PlanTable): void {
    const { draft } = this
    const { layer } = selector
    const { thinning } = layer.tree
    let at = 4 * LAYER_VECTORS * index
    draft[at++] = thinning.full * thinning.detail
    draft[at++] = thinning.knee * thinning.detail
    draft[at++] = thinning.far * thinning.detail
    draft[at++] = thinning.density
    draft[at++] = thinning.reach
    draft[at++] = layer.radius
    draft[at++] = layer.props.modelScale ?? 1
    draft[at++] = layer.materialOptions.hooks?.margin ?? 0
    draft[at++] = firstPage
    draft[at++] = this.uniforms.pageCount.value
    draft[at++] = plan.firstTints[index]
    draft[at++] = layer.tints.length
    draft[at++] = plan.firstGroups[index]
    draft[at++] = selector.targets.length
    draft[at++] = selector.levels
    draft[at++] = Number(layer.props.wind?.center === 'ground')
    draft[at++] = Number(layer.crossFades)
    draft[at] = Number(selector.hasCasters)
  }
}
