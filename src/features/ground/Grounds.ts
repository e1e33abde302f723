import { Object3D } from 'three'
import { Heightfield } from '../../core/ground/Heightfield'
import type { World } from '../../core/World'
import { GroundTree } from '../../streaming/GroundTree'
import { sameData } from '../../core/sameData'
import type { RenderContext } from '../../engine/RenderContext'
import type { DrawStats, Renderer } from '../../engine/Feature'
import type { CullingFrustum } from '../../engine/view/CullingFrustum'
import { GroundRenderer, type GroundOptions } from './GroundRenderer'
import type { GroundPalette } from '../../engine/environment/GroundPalette'

export interface GroundsOptions extends GroundOptions {
  drawGround: boolean
}

/** The ground on show and, after a change of lattice, the one that takes over once it has no holes. */
export class Grounds implements Renderer {
  readonly object = new Object3D()
  private shown: GroundRenderer | undefined
  private next: GroundRenderer | undefined

  constructor(
    private readonly field: RenderContext,
    private readonly palette: GroundPalette,
  ) {}

  get trees(): GroundTree[] {
    return [this.shown, this.next].flatMap((renderer) => renderer?.tree ?? [])
  }

  set(world: World, options: GroundsOptions): void {
    const { ground } = world
    if (!options.drawGround || !(ground instanceof Heightfield)) return this.dispose()
    const fits = (renderer?: GroundRenderer) => sameData(renderer?.tree.lattice, ground.lattice)
    if (fits(this.shown)) this.next = undefined
    else if (!fits(this.next)) this.next = new GroundRenderer(new GroundTree(world), this.field, this.palette)
    if (!this.shown) this.swap()
    const newest = this.next ?? this.shown!
    newest.tree.world = world
    this.shown!.set(options)
    this.next?.set(options)
  }

  swapIfReady(): boolean {
    if (!this.next?.tree.isComplete) return false
    this.swap()
    return true
  }

  prepare(sight: CullingFrustum): void {
    this.shown?.prepare(sight)
  }

  addStats(stats: DrawStats): void {
    this.shown?.addStats(stats)
  }

  dispose(): void {
    this.next = undefined
    this.swap()
    this.field.ground.update([])
  }

  private swap(): void {
    this.shown?.dispose()
    this.object.clear()
    this.shown = this.next
    this.next = undefined
    if (this.shown) this.object.add(this.shown.object)
  }
}
