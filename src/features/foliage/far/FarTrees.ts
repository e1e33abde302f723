import type { Camera, InstancedMesh, MeshStandardMaterial, Raycaster } from 'three'
import { provideCode } from '../../../core/optionalCode'
import { sameData } from '../../../core/sameData'
import { AssetRef } from '../../../engine/assets/AssetCache'
import type { Compilation } from '../../../engine/Backend'
import type { DrawStats } from '../../../engine/DrawStats'
import type { RenderContext } from '../../../engine/RenderContext'
import type { CameraView } from '../../../engine/view/CameraView'
import { DrawLists } from '../../../engine/view/DrawLists'
import { Revisions } from '../../../engine/view/Revisions'
import type { PlantPart } from '../../../species/PlantModel'
import { buildTrees } from '../../../streaming/jobs/buildTrees'
import type { FoliagePlantLayer } from '../FoliagePlantLayer'
import type { PlantHit } from '../pick'
import { bakeAtlas } from './bakeAtlas'
import { countCasters } from './countCasters'
import type { ImpostorAtlas } from './ImpostorAtlas'
import type { ImpostorBackend, ImpostorMaterials } from './ImpostorBackend'
import { ImpostorDrawList } from './ImpostorDrawList'
import { createImpostorUniforms, setImpostorUniforms } from './impostorUniforms'
import { MaterialWatch } from './MaterialWatch'
import type { CrownProfile } from './occlusion/crownProfile'
import { woodOf } from './occlusion/TreeOcclusion'
import { pickFarTrees } from './pickFarTrees'
import { TreeCollector } from './TreeCollector'
import { TreeDetail } from './TreeDetail'
import type { TreeParts } from './TreeParts'
import { TreePool } from './TreePool'
import { TreeTiles } from './TreeTiles'

/** One set of materials, with every camera's draw list. */
interface CompiledImpostors {
  key: unknown
  materials: ImpostorMaterials
  lists: DrawLists<ImpostorDrawList>
  compilation: Compilation
}

/** Plants with the same model share an atlas, whose bytes must be counted once. */
const countedIn = new WeakMap<ImpostorAtlas, DrawStats>()

function release(compiled: CompiledImpostors | undefined): void {
  if (!compiled) return
  for (const part of [compiled.compilation, compiled.lists, ...Object.values(compiled.materials)]) part.dispose()
}

/** All that one `<Foliage>` needs if its plants are large enough for impostors. It is imported on demand. */
export class FarTrees implements TreeParts {
  readonly tree: TreeTiles
  readonly detail = new TreeDetail()
  readonly pool: TreePool
  readonly uniforms
  /** What the mesh levels use in place of the code for small plants. */
  readonly Collector = TreeCollector
  profiles: CrownProfile[] | undefined
  clipsLeaves = false
  private readonly atlasRef: AssetRef<ImpostorAtlas>
  private readonly bareRef: AssetRef<ImpostorAtlas>
  private bare: ImpostorAtlas | undefined
  private readonly synced = new Revisions()
  private atlas: ImpostorAtlas | undefined
  private watch: MaterialWatch | undefined
  private drawn: CompiledImpostors | undefined
  /** It replaces `drawn` once its shaders have compiled. */
  private next: CompiledImpostors | undefined

  constructor(
    readonly layer: FoliagePlantLayer,
    private readonly context: RenderContext,
    readonly backend: ImpostorBackend,
  ) {
    provideCode({ trees: buildTrees })
    this.tree = new TreeTiles(layer.tree.world, layer.tree.name)
    this.pool = new TreePool(context.backend)
    this.uniforms = createImpostorUniforms(this.pool.texture)
    this.atlasRef = new AssetRef(context.assets)
    this.bareRef = new AssetRef(context.assets)
    woodOf(context).plants.push(this)
  }

  get isBusy(): boolean {
    return this.next !== undefined
  }

  /** Call it when the layer has been set. */
  set(): void {
    const { layer, context } = this
    this.detail.set(layer, this.tree, context.environment.viewer.view.savesMemory)
    setImpostorUniforms(this.uniforms, this)
    this.wantAtlas()
    this.setOcclusion()
    const key = [layer.materialOptions, layer.model, context.environment.showsOverdraw]
    for (const list of this.drawn?.lists.all ?? []) list.invalidate()
    if (sameData((this.next ?? this.drawn)?.key, key)) return
    const outdated = this.next
    const materials = this.backend.createMaterials(layer, this.uniforms)
    const List = context.backend.gpuVersionOf?.(ImpostorDrawList) ?? ImpostorDrawList
    const lists = new DrawLists((view) => new List(this, materials, view, context))
    this.next = { key, materials, lists, compilation: context.backend.compile(lists.of(context.views.main).meshes) }
    release(outdated)
  }

  update(): void {
    // A material that changes in every frame would cancel each bake, so changes wait for whatever is loading.
    if (this.context.assets.loading === 0 && this.watch?.poll()) this.context.refresh()
    // A canvas that draws on demand would otherwise rest before the last change has been baked.
    if (this.watch?.isDeferring) this.context.requestFrame()
    if (!this.next?.compilation.isReady) return
    release(this.drawn)
    this.drawn = this.next
    this.next = undefined
    // The meshes are listed again, since they can now leave leaves to the impostors.
    this.context.refresh()
  }

  syncPool(): void {
    if (this.synced.haveChanged(this.tree.residentRevision)) this.pool.sync(this.tree.resident)
  }

  prepare(views: readonly CameraView[]): void {
    const { thinning } = this.tree
    this.syncPool()
    const steps = this.uniforms.treeThinning.value
    steps.x = thinning.full * thinning.detail
    steps.y = thinning.knee * thinning.detail
    steps.z = thinning.far * thinning.detail
    steps.w = thinning.density
    if (this.atlas) for (const view of views) this.drawn?.lists.of(view).prepare()
  }

  addStats(stats: DrawStats): void {
    const { atlas } = this
    // Only the albedo of the bare trees, which is half of their atlas, goes to the GPU.
    const bareBytes = (this.bare?.bytes ?? 0) / 2
    stats.totals.bytes += this.pool.bytes + (atlas && countedIn.get(atlas) !== stats ? atlas.bytes + bareBytes : 0)
    if (atlas) countedIn.set(atlas, stats)
    for (const list of this.drawn?.lists.all ?? []) list.addStats(stats)
  }

  /** Returns how many of the instances of a batch of shadow casters a shadow camera must draw. */
  countCasters(mesh: InstancedMesh, count: number, camera: Camera): number {
    return countCasters(mesh, count, camera, this.tree)
  }

  /**
   * Whether a part of a user's tree is lit for each vertex. Its coarser levels are, if its material is plain. So are its
   * finest leaves, as long as no shadow can fall across one.
   */
  lightsPerVertex({ material, isLeaves }: PlantPart, level: number): boolean {
    const { hooks, receiveShadow } = this.layer.materialOptions
    const { normalMap, bumpMap, roughness } = material as MeshStandardMaterial
    const isEven = isLeaves && !normalMap && !bumpMap && roughness >= 0.8
    const isShadowed = receiveShadow && this.context.backend.hasShadows
    // A tree that is left undivided into wood and leaves may have faces too large for this.
    const isCoarse = level > 0 && isLeaves !== undefined
    return !hooks && this.backend.isPlainMaterial(material) && (isCoarse || Boolean(isEven && !isShadowed))
  }

  pick(raycaster: Raycaster): PlantHit[] {
    return pickFarTrees(this, this.context, raycaster)
  }

  dispose(): void {
    release(this.drawn)
    release(this.next)
    this.pool.dispose()
    this.atlasRef.release()
    this.bareRef.release()
    const wood = woodOf(this.context)
    wood.plants.splice(wood.plants.indexOf(this), 1)
    wood.revision++
  }

  private setOcclusion(): void {
    const { model, materialOptions } = this.layer
    const { hooks, season, lighting } = materialOptions
    // A hook or a season can take away what the pictures show.
    this.profiles = this.drawn && !hooks && !season?.dropsLeaves ? this.atlas?.profiles : undefined
    const { levels } = model!.variants[0]
    const isCoarseLeaves = (part: PlantPart) => part.isLeaves && this.lightsPerVertex(part, levels.length - 1)
    const hasCoarseLeaves = model!.userMaterials ? levels.at(-1)!.some(isCoarseLeaves) : model!.translucency > 0
    this.clipsLeaves = this.profiles !== undefined && lighting === 'dynamic' && hasCoarseLeaves
    woodOf(this.context).revision++
  }

  private wantAtlas(): void {
    const { uniforms } = this
    const { model, props, materialOptions } = this.layer
    const { savesMemory } = this.context.environment.viewer.view
    if (this.watch?.model !== model) this.watch = new MaterialWatch(model!)
    const want = (ref: AssetRef<ImpostorAtlas>, isBare: boolean) => {
      const { doubleSided } = materialOptions
      const options = { doubleSided, hasOwnLevels: Boolean(props.lods?.length), isBare, savesMemory }
      return ref.want(['impostors', model, options, this.watch!.revision], (signal) =>
        bakeAtlas(this.backend, model!, options, signal),
      )
    }
    this.atlas = want(this.atlasRef, false)
    this.bare = materialOptions.season?.dropsLeaves ? want(this.bareRef, true) : this.bareRef.release()
    uniforms.impostorBare.value = this.bare?.albedo ?? null
    uniforms.impostorAlbedo.value = this.atlas?.albedo ?? null
    uniforms.impostorSurface.value = this.atlas?.surface ?? null
    uniforms.impostorTable.value = this.atlas?.table ?? null
  }
}
