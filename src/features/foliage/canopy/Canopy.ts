import { Color, Vector4 } from 'three'
import { Heightfield } from '../../../core/ground/Heightfield'
import { provideCode } from '../../../core/optionalCode'
import { spanOf } from '../../../core/planting/traits'
import { sameData } from '../../../core/sameData'
import { ease, saturate } from '../../../core/scalar'
import type { World } from '../../../core/World'
import { AssetRef } from '../../../engine/assets/AssetCache'
import type { RenderContext } from '../../../engine/RenderContext'
import { sumOf } from '../../../species/levels/pieces'
import type { ReadTexels } from '../../../species/levels/Texels'
import { buildCanopy, imageCount, type CrownPlan } from '../../../streaming/canopy/buildCanopy'
import { CanopyTree } from '../../../streaming/canopy/CanopyTree'
import type { FoliagePlantLayer } from '../FoliagePlantLayer'
import { CANOPY_PERIOD, CanopyMap } from './CanopyMap'
import { CanopySun } from './CanopySun'
import { measureCrowns, type Crowns } from './measureCrowns'

/** A plant with leaves that is this many metres high, on average, has a canopy. */
const TREE_HEIGHT = 3.5
/**
 * Colour on the ground looks like trees only from far away. These are values of `fadeDistance`, in tree heights: below
 * the first, no canopy is painted beyond the last tree, and above the second it has its full strength.
 */
const [NO_CANOPY, FULL_CANOPY] = [8, 16]

/** One kind of tree in the canopy. */
interface Wood {
  layer: FoliagePlantLayer
  crowns: Crowns
  plan: CrownPlan
  /** The mean height of its trees, in metres. */
  height: number
}

function woodOf(layer: FoliagePlantLayer, crowns: Crowns): Wood {
  const { name, traits, population } = layer.tree.planting.plan
  const { modelScale = 1 } = layer.props
  const variants = crowns.variants.map(({ height, radii, opacity }) => ({
    height: height * modelScale,
    radii: radii.map((radius) => radius * modelScale),
    opacity,
  }))
  const surveyed = population.technique === 'points' ? population.largestScale : 0
  const widest =
    Math.max(...variants.flatMap(({ radii }) => radii)) * Math.max(surveyed, spanOf(traits.horizontalScale)[1])
  const scale = surveyed || sumOf(spanOf(traits.verticalScale ?? traits.horizontalScale), (end) => end / 2)
  const height = scale * sumOf(variants, (variant) => variant.height / variants.length)
  return { layer, crowns, height, plan: { name, variants, widest, castsShadow: layer.materialOptions.castShadow } }
}

const strengthOf = ({ layer, height }: Wood) =>
  ease(saturate((layer.tree.thinning.reach / height - NO_CANOPY) / (FULL_CANOPY - NO_CANOPY)))

/** Keeps the map of crowns from which the ground and the small plants take their shade, and far ground its colour. */
export class Canopy {
  tree: CanopyTree | undefined
  private woods: Wood[] = []
  private map: CanopyMap | undefined
  private readonly measured = new Map<FoliagePlantLayer, AssetRef<{ crowns?: Crowns; dispose(): void }>>()
  private readonly sun: CanopySun
  private readonly uniforms
  private readonly tint = new Color()
  private readonly color = new Color()

  /** `enableShaders` takes the number of kinds of tree, or 0 to switch the canopy off. */
  constructor(
    private readonly context: RenderContext,
    private readonly readTexels: ReadTexels,
    private readonly enableShaders: (kinds: number) => void,
  ) {
    provideCode({ canopy: buildCanopy })
    const { environment } = context
    this.sun = new CanopySun(context)
    // A program from an earlier canopy may still be drawing, and three throws on a list that is shorter than it declares.
    const known: Partial<Record<string, { value: unknown }>> = environment.uniforms
    const listUniform = <Item>(name: string) => environment.addUniform(name, (known[name]?.value ?? []) as Item[])
    // `canopy.glsl` and `paintCanopy.glsl` describe these.
    this.uniforms = {
      map: environment.addUniform<unknown>('canopyMap', null),
      window: environment.addUniform('canopyWindow', new Vector4()),
      shape: environment.addUniform('canopyShape', new Vector4()),
      colors: listUniform<Color>('canopyColors'),
      styles: listUniform<Vector4>('canopyStyles'),
    }
  }

  get bytes(): number {
    return this.map?.bytes ?? 0
  }

  set(layers: readonly FoliagePlantLayer[], world: World): void {
    for (const [layer, ref] of this.measured) {
      if (layers.includes(layer)) continue
      ref.release()
      this.measured.delete(layer)
    }
    // A map from above cannot describe a surface's floors and caves.
    const candidates = world.ground instanceof Heightfield ? layers : []
    this.woods = candidates.flatMap((layer) => this.wantWood(layer) ?? []).filter(({ height }) => height >= TREE_HEIGHT)
    const { woods, uniforms } = this
    // Each new kind of tree restarts the tiles, so the first ones wait until all the models have been measured.
    const isWaiting = !this.tree && this.context.assets.loading > 0
    const kinds = isWaiting ? candidates.length : woods.length
    this.enableShaders(kinds)
    // A program that is being replaced still reads as many kinds as it had, so the lists never shrink.
    while (uniforms.colors.value.length < 4 * Math.ceil(kinds / 4)) {
      uniforms.colors.value.push(new Color(0))
      uniforms.styles.value.push(new Vector4())
    }
    for (const [index, style] of uniforms.styles.value.entries()) {
      const wood = woods.at(index)
      if (wood) style.set(wood.layer.tree.thinning.reach + 1e-3, wood.height, wood.crowns.sideRatio, strengthOf(wood))
      else style.set(1, 1, 0, 0)
    }
    if (isWaiting || woods.length === 0) return this.clear()

    const crowns = woods.map(({ plan }) => plan)
    const height = Math.max(...woods.map((wood) => wood.height))
    // Tiles are compared with their signatures only when the world changes, so other crowns need another tree.
    if (!sameData([this.tree?.crowns, this.tree?.height], [crowns, height])) {
      this.tree = Object.assign(new CanopyTree(world), { crowns, height })
      this.map?.texture.dispose()
      this.map = undefined
    }
    const reach = Math.max(...woods.map((wood) => (strengthOf(wood) > 0 ? 1e9 : wood.layer.tree.thinning.reach)))
    Object.assign(this.tree!, { world, reach: 2 * reach })
    uniforms.shape.value.set(height, 0, imageCount(woods.length), reach + 1e-3)
    this.update()
  }

  update(): void {
    const { tree, uniforms, woods } = this
    if (!tree) return
    const { view } = this.context.environment.viewer
    const levels = tree.levelsFor(view)
    if (this.map?.levels !== levels) {
      this.map?.texture.dispose()
      this.map = new CanopyMap(levels, imageCount(woods.length))
      uniforms.map.value = this.map.texture
    }
    this.map.update(tree, view)
    uniforms.shape.value.y = levels - 1
    for (let index = 0; index < woods.length; index++) {
      const color = uniforms.colors.value[index]
      this.mixColor(woods[index], color)
      woods[index].layer.materialOptions.season?.changeCanopy(color, index)
    }
  }

  /** Follows the anchor and the sun, which may both have moved since `update`. */
  prepare(): void {
    if (!this.map) return
    const { anchor, viewer } = this.context.environment
    const period = CANOPY_PERIOD * 2 ** (this.map.levels - 1)
    const { value } = this.uniforms.window
    value.x = viewer.view.x - anchor.x
    value.y = viewer.view.z - anchor.z
    value.z = anchor.x % period
    value.w = anchor.z % period
    this.sun.update()
  }

  restore(): void {
    this.map?.restore()
  }

  dispose(): void {
    for (const ref of this.measured.values()) ref.release()
    this.enableShaders(0)
    this.clear()
  }

  private clear(): void {
    this.map?.texture.dispose()
    this.tree = this.map = undefined
    this.uniforms.map.value = null
    this.uniforms.shape.value.set(1, -1, 1, 1)
  }

  private wantWood(layer: FoliagePlantLayer): Wood | undefined {
    const { model } = layer
    if (!model) return undefined
    if (!this.measured.has(layer)) this.measured.set(layer, new AssetRef(this.context.assets))
    const measured = this.measured
      .get(layer)!
      .want(['crowns', model.variants[0].levels[0][0].geometry.uuid], async (signal) => ({
        crowns: await measureCrowns(model, this.readTexels, signal),
        dispose() {},
      }))
    return measured?.crowns && woodOf(layer, measured.crowns)
  }

  /** Follows the materials' colours, which the app may change in any frame. */
  private mixColor({ layer, crowns }: Wood, target: Color): void {
    const { tint, color } = this
    tint.setScalar(0)
    for (const stop of layer.tints) tint.add(stop)
    tint.multiplyScalar(1 / layer.tints.length)
    target.setScalar(0)
    for (const share of crowns.colors) {
      color.copy(share.color).multiply(share.material.color)
      target.add(share.isLeaves ? color.multiply(tint) : color)
    }
  }
}
