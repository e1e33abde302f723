import type { Color, Object3D, Texture } from 'three'
import { withDefaults } from '../../core/description/defaults'
import type { FoliageProps } from '../../core/description/types'
import { spanOf } from '../../core/planting/traits'
import type { World } from '../../core/World'
import { AssetRef } from '../../engine/assets/AssetCache'
import { parseTint } from '../../engine/plants/colors'
import { materialOptionsOf, type MaterialOptions } from '../../engine/plants/MaterialOptions'
import { hasHooks, wantHooks, type HookBuilder } from '../../engine/plants/PlantHooks'
import type { PlantLayer } from '../../engine/plants/PlantLayers'
import type { RenderContext } from '../../engine/RenderContext'
import type { PlantModel } from '../../species/PlantModel'
import { skipFinestMipmap } from '../../species/skipFinestMipmap'
import type { InstanceTileData } from '../../streaming/jobs/buildInstances'
import { PlantTree } from '../../streaming/PlantTree'
import type { FarLevels } from './FarLevels'
import type { FoliageMaterials, FoliageModel, FollowedMaterial } from './FoliageMaterials'
import { buildModel, checkSource, radiusOf, type Foliage } from './modelSource'
import { defaultRange, needsImpostors, SMALL_PLANT } from './plantSize'

/** Thinning starts at this distance, measured in plant radii. */
const THINNING_START = 55
/** However dense the plants are, about this many are drawn unthinned. */
const MAX_UNTHINNED = 2500

const isMeasuring = ({ measuring }: FollowedMaterial) => measuring

export interface FarLoader {
  /** Loads the code for impostors, and returns a plant's far trees. */
  loadFarTrees(layer: FoliagePlantLayer): Promise<FarLevels>
}

/** One `<Foliage>`: its tiles, its model, and the numbers that it is drawn with. */
export class FoliagePlantLayer implements PlantLayer {
  /** A plant that is large enough for impostors has these, once their code has loaded. */
  far: FarLevels | undefined
  props!: Foliage
  materialOptions!: MaterialOptions
  tints: Color[] = []
  /** The old model is kept until a new one is built. */
  model: FoliageModel | undefined
  /** The distance in metres from the plant's origin to its furthest vertex, at scale 1. */
  radius = 1
  /** Whether its levels of detail fade into each other. */
  crossFades = false
  private readonly tiles: PlantTree<InstanceTileData>
  private readonly farRef: AssetRef<FarLevels>
  private modelRadius = 1
  /**
   * The `isOutdated` function of the last model that went out of date. It is part of the cache key, so that the user's
   * object is read again.
   */
  private outdated: (() => boolean) | undefined
  private readonly modelRef: AssetRef<PlantModel>
  private readonly fileRef: AssetRef<{ url: string; scene: Object3D; dispose(): void }>
  private readonly mapRef: AssetRef<Texture>
  private readonly hooks: AssetRef<HookBuilder>

  constructor(
    world: World,
    name: string,
    private readonly context: Pick<RenderContext, 'assets' | 'backend' | 'environment' | 'refresh' | 'reportError'>,
    private readonly materials: Pick<
      FoliageMaterials & FarLoader,
      'followUserMaterials' | 'loadHooks' | 'loadFarTrees' | 'loadTexelReader'
    >,
  ) {
    this.tiles = new PlantTree(world, name, 'instances')
    this.farRef = new AssetRef(context.assets)
    this.modelRef = new AssetRef(context.assets)
    this.hooks = new AssetRef(context.assets)
    this.fileRef = new AssetRef(context.assets)
    this.mapRef = new AssetRef(context.assets)
  }

  get tree(): PlantTree<InstanceTileData> {
    return this.far?.tree ?? this.tiles
  }

  get isBusy(): boolean {
    return Boolean(this.far?.isBusy || this.model?.userMaterials?.some(isMeasuring))
  }

  set(given: FoliageProps): void {
    const props = (this.props = withDefaults(given) as Foliage)
    checkSource(props)
    this.materialOptions = materialOptionsOf(props, this.tree.name)
    this.tints = parseTint(props.tint, this.tree.name)
    const model = this.wantModel(props)
    if (model && model !== this.model) this.modelRadius = radiusOf(model)
    if (model?.map) skipFinestMipmap(model.map, this.context.environment.viewer.view.savesMemory)
    this.radius = this.modelRadius * (props.modelScale ?? 1)
    this.materialOptions.hooks = wantHooks(this.hooks, this.materials.loadHooks, props, model)
    // A plant that is already drawn keeps drawing without its hooks while they load.
    if (this.model || this.materialOptions.hooks || !hasHooks(props)) this.model = model
    this.materialOptions.season = this.context.environment.seasons?.ofFoliage(props, this.model)
    this.updateDetail(given)
  }

  /** Follows what the app does to the materials of its model. */
  update(): void {
    this.far?.update()
    if (!this.model?.userMaterials) return
    const { userMaterials, isOutdated } = this.model
    for (const material of userMaterials) {
      material.update()
      if (material.failure) this.reportFailure(material)
    }
    if (isOutdated === this.outdated || !isOutdated?.()) return
    this.outdated = isOutdated
    this.context.refresh()
  }

  dispose(): void {
    this.farRef.release()
    this.modelRef.release()
    this.mapRef.release()
    this.fileRef.release()
    this.hooks.release()
  }

  private reportFailure({ source, failure }: FollowedMaterial): void {
    const { name } = this.tree
    const message = `Sward: the plant "${name}" has a hook on its ${source.type} "${source.name}" that failed: ${failure!.cause}`
    this.context.reportError(new Error(message, failure), { plant: name })
  }

  private wantModel(props: Foliage): PlantModel | undefined {
    const { name, type, src, shape, map, variants, lods, wind } = props
    const object = src ? this.wantScene(src) : (this.fileRef.release() ?? props.model)
    const texture = map
      ? this.mapRef.want(['cutout', map], async () =>
          (await import('../../engine/assets/readBitmap')).loadCutout(map, `the map of "${name}"`),
        )
      : this.mapRef.release()
    if ((src && !object) || (map && !texture)) return this.model
    const cacheKey = type ?? [object, shape, texture, lods, wind?.by, variants, props.alphaBlend, this.outdated]
    return this.modelRef.want(cacheKey, async () => {
      const model = await buildModel(props, object, texture, this.materials.loadTexelReader)
      return object ? this.materials.followUserMaterials(model, this.tree.name) : model
    })
  }

  /** The loader is fetched on demand, so that an app with built-in plants alone ships none. Drei's cache owns the scene. */
  private wantScene(url: string): Object3D | undefined {
    const file = this.fileRef.want(['gltf', url], async () => {
      const { renderer } = this.context.backend
      const { loadGltf } = await import('./gltf/loadGltf')
      return { scene: await loadGltf(url, renderer as Parameters<typeof loadGltf>[1]), url, dispose() {} }
    })
    // The previous file is not used meanwhile, because it may lack the nodes that the new props name.
    return file?.url === url ? file.scene : undefined
  }

  private updateDetail(given: FoliageProps): void {
    const { model, props } = this
    const { world, planting } = this.tree
    const { traits, population } = planting.plan
    const [smallest, largest] = spanOf(traits.verticalScale ?? traits.horizontalScale)
    const size = this.radius * Math.max((smallest + largest) / 2, 0.1)
    const surveyed = population.technique === 'points' ? this.radius * population.largestScale : 0
    const isTree = model && needsImpostors(model, props, Math.max(size, surveyed))
    this.far = isTree ? this.farRef.want(this.farRef, () => this.materials.loadFarTrees(this)) : this.farRef.release()
    this.crossFades = !this.materialOptions.alphaBlend && (!model?.volumeNormals || size > SMALL_PLANT)

    const { tree } = this
    const hasOwnRange = given.fadeDistance !== undefined || !model?.userMaterials
    tree.world = world
    tree.setReach(hasOwnRange ? props.fadeDistance : defaultRange(Math.max(size, surveyed)))
    tree.plantSize = this.radius * largest + (this.materialOptions.hooks?.margin ?? 0)
    if (this.far) this.far.set()
    else this.updateThinning(size)
    // No tiles are built until the model has loaded, because its size decides which are needed.
    if (!model || (isTree && !this.far)) tree.thinning.density = 0
  }

  private updateThinning(size: number): void {
    const { thinning, planting } = this.tree
    const { density, population } = planting.plan
    const legible = THINNING_START * size
    const affordable = Math.sqrt(MAX_UNTHINNED / (density * planting.population.mean + 1e-9))
    // Plants from a list of points are never thinned, because one that is missing from a row would be noticed.
    thinning.full = thinning.knee = population.technique === 'points' ? 1e9 : Math.min(legible, affordable)
    thinning.far = Math.max(3 * legible, thinning.full)
    thinning.dissolves = !this.materialOptions.alphaBlend
  }
}
