import type { Texture } from 'three'
import type { GrassProps } from '../../core/description/types'
import type { World } from '../../core/World'
import { AssetRef } from '../../engine/assets/AssetCache'
import { wantTexture } from '../../engine/assets/wantTexture'
import type { TerrainOptions } from '../../engine/input/TerrainInput'
import { materialOptionsOf } from '../../engine/plants/MaterialOptions'
import { hasHooks, wantHooks, type HookBuilder } from '../../engine/plants/PlantHooks'
import type { PlantLayer } from '../../engine/plants/PlantLayers'
import type { RenderContext } from '../../engine/RenderContext'
import type { BladeTile } from '../../streaming/jobs/buildBlades'
import { PlantTree } from '../../streaming/PlantTree'
import type { CardAtlas } from './cards/CardAtlas'
import { completeGrass, type CompleteGrass } from './completeGrass'
import type { BatchMember } from './GrassDrawList'
import { GrassLook } from './GrassLook'
import type { GrassMaterials } from './GrassMaterials'

/** On an untinted `surface` the bare mesh shows between thinned blades, so thinning starts this much further off. */
const UNTINTED_DISTANCE_SCALE = 1.6
const DEFAULT_COLOR_MAP_SIZE = 64

/** One `<GrassLayer>`: its tiles, its textures, and its looks, which are blades, cards or both. */
export class GrassPlantLayer implements PlantLayer {
  readonly tree: PlantTree<BladeTile>
  members: BatchMember[] = []
  private readonly cardAtlas: AssetRef<CardAtlas>
  private readonly colorMap: AssetRef<Texture>
  private readonly hooks: AssetRef<HookBuilder>

  constructor(
    world: World,
    name: string,
    private readonly context: Pick<RenderContext, 'assets' | 'environment'>,
    private readonly materials: Pick<GrassMaterials, 'loadCards' | 'loadHooks'>,
  ) {
    this.tree = new PlantTree(world, name, 'blades')
    this.cardAtlas = new AssetRef(context.assets)
    this.colorMap = new AssetRef(context.assets)
    this.hooks = new AssetRef(context.assets)
  }

  set(given: GrassProps, { tintSurface }: TerrainOptions): void {
    const { tree } = this
    const { palette, seasons } = this.context.environment
    const props = completeGrass(given)
    const options = materialOptionsOf(props, tree.name)
    options.hooks = wantHooks(this.hooks, this.materials.loadHooks, props)
    options.season = seasons?.ofGrass(props)
    const { ground } = tree.world
    const isSurface = ground.mesh !== undefined
    const cardAtlas = this.wantCardAtlas(props)
    const texture = this.wantColorMap(props)
    const span = ground.bounds
      ? Math.max(ground.bounds.maxX - ground.bounds.minX, ground.bounds.maxZ - ground.bounds.minZ)
      : DEFAULT_COLOR_MAP_SIZE
    const size = props.colorMapSize ?? (props.colorMap === true ? DEFAULT_COLOR_MAP_SIZE : span)
    const colorMap = texture && { texture, size }
    const { plan, isEven } = tree.planting
    const input = {
      props,
      plan,
      options,
      colorMap,
      thinningDistanceScale: isSurface && !tintSurface ? UNTINTED_DISTANCE_SCALE : 1,
      isEven,
    }

    const blades = props.variant === 'cards' ? [] : [new GrassLook(input)]
    const looks = [...blades, ...(cardAtlas ? [new GrassLook({ ...input, cardAtlas })] : [])]
    // Grass that is already drawn keeps drawing without its hooks while they load.
    const awaitsHooks = hasHooks(props) && !options.hooks && !this.members.length
    const isReady = Boolean(props.colorMap) === Boolean(colorMap) && !awaitsHooks
    this.members = isReady ? looks.map((look) => ({ tree, look })) : []
    // No tiles are built until the cards' texture has loaded, because its aspect ratio decides how the grass thins.
    if (looks.length === 0) return void (tree.thinning.density = 0)
    Object.assign(tree.thinning, looks[0].thinning)
    tree.plantSize = looks[0].tallest / 2 + looks[0].widest + (options.hooks?.margin ?? 0)

    const cover = palette.styleOf({ kind: 'grass', name: tree.name })
    looks.at(-1)!.paint(cover)
    cover.style.y = looks[0].thinning.full
    if (props.colorMap) palette.colorMaps.push({ map: cover.map, texture, size })
  }

  dispose(): void {
    for (const asset of [this.cardAtlas, this.colorMap, this.hooks]) asset.release()
  }

  private wantCardAtlas({
    variant,
    cardsFrom,
    map,
    alphaMap,
    atlas,
    trim = true,
    name,
  }: CompleteGrass): CardAtlas | undefined {
    if (variant !== 'cards' && cardsFrom === undefined) return this.cardAtlas.release()
    const atlasOptions = { map, alphaMap, atlas, trim }
    return this.cardAtlas.want(atlasOptions, async () => {
      const [{ loadCardAtlas }] = await Promise.all([import('./cards/CardAtlas'), this.materials.loadCards()])
      return loadCardAtlas(atlasOptions, name!)
    })
  }

  private wantColorMap({ colorMap, name }: CompleteGrass): Texture | undefined {
    if (colorMap !== true) return wantTexture(this.colorMap, colorMap || undefined, `the colorMap of "${name}"`)
    return this.colorMap.want('splatter', async () => (await import('../../species/splatter')).createSplatter())
  }
}
