import { isTextured } from '../../core/description/layerLook'
import type { NamedLayer } from '../../core/description/names'
import { AssetRef } from '../../engine/assets/AssetCache'
import type { RenderContext } from '../../engine/RenderContext'
import type { GroundTree } from '../../streaming/GroundTree'
import type { GroundMaterials } from './GroundMaterials'
import type { LayerTextures } from './LayerTextures'
import { paintLayers } from './paintLayers'

/** Rock shows where the normal's y is below this, which is a slope of 35°. This must match `bareGround.glsl`. */
export const ROCK_BELOW = 0.82

/** Keeps the layers' colours in the palette, and loads their textures' code once a layer, a grass or a cliff needs it. */
export class LayerLooks {
  textures: LayerTextures | undefined
  private readonly ref: AssetRef<LayerTextures>
  private layers: readonly NamedLayer[] = []
  private needsTextures = false
  private hasRock = false

  constructor(
    private readonly context: RenderContext,
    private readonly materials: GroundMaterials,
  ) {
    this.ref = new AssetRef(context.assets)
  }

  get isWaiting(): boolean {
    return this.needsTextures && !this.textures
  }

  set(layers: readonly NamedLayer[]): void {
    this.layers = layers
    paintLayers(this.context, layers)
  }

  /** Call it once the grasses have put their colour maps into the palette. */
  setTextures(): void {
    const { layers, hasRock } = this
    this.needsTextures ||= hasRock || layers.some(isTextured) || this.context.environment.palette.colorMaps.length > 0
    if (this.needsTextures) this.textures = this.ref.want('layer textures', () => this.materials.loadTextures())
    this.textures?.set(layers, hasRock)
  }

  findRock(tree: GroundTree): void {
    if (this.hasRock) return
    for (const { resident } of tree.resident) this.hasRock ||= resident!.data.steepestNormal < ROCK_BELOW
    if (this.hasRock) this.setTextures()
  }

  dispose(): void {
    this.textures = this.ref.release()
    this.needsTextures = false
  }
}
