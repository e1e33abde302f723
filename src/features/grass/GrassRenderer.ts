import type { DrawStats } from '../../engine/DrawStats'
import type { FeatureInput, FeatureRenderer } from '../../engine/Feature'
import { PlantLayers } from '../../engine/plants/PlantLayers'
import type { RenderContext } from '../../engine/RenderContext'
import type { CameraView } from '../../engine/view/CameraView'
import { Revisions } from '../../engine/view/Revisions'
import type { PlantTree } from '../../streaming/PlantTree'
import { BladePool } from './BladePool'
import { GrassBatch } from './GrassBatch'
import type { BatchMember } from './GrassDrawList'
import type { GrassMaterials } from './GrassMaterials'
import { GrassPlantLayer } from './GrassPlantLayer'
import { styleOf, type GrassStyle } from './GrassStyle'

/** Each grass in a batch takes 26 of the 256 uniform vectors that every GPU has, and lights need some too. */
const MAX_BATCH_SIZE = 5

function groupByStyle(members: BatchMember[]): { style: GrassStyle; members: BatchMember[] }[] {
  const groups: ReturnType<typeof groupByStyle> = []
  for (const member of members) {
    const style = styleOf(member.look)
    const group = groups.find((known) => known.style.key === style.key && known.members.length < MAX_BATCH_SIZE)
    if (group) group.members.push(member)
    else groups.push({ style, members: [member] })
  }
  return groups
}

/** Whether the old member's materials can go on drawing, because the new one has the same tiles and textures. */
function sharesTextures({ tree, look }: BatchMember, other: BatchMember): boolean {
  const { cardAtlas, colorMap } = other.look.input
  return tree === other.tree && look.input.cardAtlas === cardAtlas && look.input.colorMap?.texture === colorMap?.texture
}

/** All the grass of a terrain: one pool of blades, and a batch for each style that draws from it. */
export class GrassRenderer implements FeatureRenderer {
  private readonly layers: PlantLayers<GrassPlantLayer>
  private readonly pool: BladePool
  /** The batches that are drawn, and those that will replace them. */
  private readonly batches = new Map<string, GrassBatch>()
  private drawn: GrassBatch[] = []
  /** These batches replace `drawn` once all their shaders have compiled. */
  private next: { batch: GrassBatch; members: BatchMember[] }[] | undefined
  private readonly stored = new Revisions()
  private poolRevision = 0

  constructor(
    private readonly context: RenderContext,
    private readonly materials: GrassMaterials,
  ) {
    this.layers = new PlantLayers(
      'grass',
      context,
      (world, name) => new GrassPlantLayer(world, name, context, materials),
    )
    this.pool = new BladePool(context.backend)
  }

  get trees(): PlantTree[] {
    return this.layers.trees
  }

  get isBusy(): boolean {
    return this.next !== undefined
  }

  get showsWind(): boolean {
    return this.drawn.length > 0
  }

  set(input: FeatureInput): void {
    const { context, pool, batches } = this
    this.layers.set(input)
    this.stored.reset()
    // Grass would cover the density field that the editor shows on the ground.
    const all = input.options.inspected === undefined ? this.layers.list.flatMap((layer) => layer.members) : []
    const groups = groupByStyle(all)
    if (groups.some(({ style }) => style.materialOptions.lighting === 'baked' || style.features.choosesCells))
      pool.requireExtras()
    this.materials.setExtras(pool.hasExtras)
    this.materials.setGroundStripes(groups.some(({ style }) => style.features.hasStripes))

    const keys = new Set<string>()
    this.next = groups.map(({ style, members }) => {
      let key = [style.key, members.length, context.environment.showsOverdraw].join()
      while (keys.has(key)) key += '+'
      keys.add(key)
      if (!batches.has(key)) batches.set(key, new GrassBatch(style, members.length, pool, context, this.materials))
      return { batch: batches.get(key)!, members }
    })
    for (const batch of this.drawn)
      batch.setMembers(batch.members.filter((old) => all.some((member) => sharesTextures(old, member))))
    this.disposeUnused()
    this.update()
  }

  update(): void {
    const { next } = this
    if (!next) return
    for (const { batch } of next) if (!batch.compilation.isReady) return
    this.swap(next)
  }

  prepare(views: readonly CameraView[]): void {
    let revision = 0
    for (const { tree } of this.layers.list) revision += tree.residentRevision
    if (this.stored.haveChanged(revision)) this.storeTiles()
    for (const batch of this.drawn) batch.prepare(views, this.poolRevision)
  }

  addStats(stats: DrawStats): void {
    stats.totals.plantsStored += this.pool.stored
    stats.totals.bytes += this.pool.bytes
    for (const list of this.drawn.flatMap(({ lists }) => lists.all)) list.addStats(stats)
  }

  dispose(): void {
    this.swap([])
    this.layers.dispose()
    this.pool.dispose()
  }

  private swap(next: NonNullable<GrassRenderer['next']>): void {
    for (const { batch, members } of next) batch.setMembers(members)
    this.drawn = next.map(({ batch }) => batch)
    this.next = undefined
    this.disposeUnused()
  }

  private storeTiles(): void {
    this.pool.sync(new Set(this.layers.list.flatMap(({ tree }) => [...tree.resident])))
    this.materials.setExtras(this.pool.hasExtras)
    this.poolRevision++
  }

  private disposeUnused(): void {
    for (const [key, batch] of this.batches) {
      if (this.drawn.includes(batch) || this.next?.some((next) => next.batch === batch)) continue
      batch.dispose()
      this.batches.delete(key)
    }
  }
}
