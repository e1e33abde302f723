import type { Camera, Object3D, Scene, WebGLRenderer } from 'three'
import { withDefaults } from '../core/description/defaults'
import type { NamedLayer } from '../core/description/names'
import { Heightfield } from '../core/ground/Heightfield'
import type { World } from '../core/World'
import { GroundTree } from '../streaming/GroundTree'
import { sameData } from '../streaming/sameData'
import type { TileStore } from '../streaming/store'
import { Streamer } from '../streaming/Streamer'
import { EnvironmentProbe } from './EnvironmentProbe'
import { Field } from './Field'
import { GroundRenderer, type GroundOptions } from './ground/GroundRenderer'
import { Palette } from './ground/Palette'
import { NOISE_BYTES } from './noiseTexture'
import { PLOTS, type Plot, type PlotContext } from './Plot'
import type { DrawStats, Renderer } from './Renderer'
import { Sight } from './Sight'
import type { Viewer } from './Viewer'
import type { WindState } from './WindState'

export interface SceneryOptions extends GroundOptions {
  drawGround: boolean
  tintSurface: boolean
}

export interface SceneryHost extends Pick<PlotContext, 'root' | 'files' | 'onError'> {
  store: TileStore
  viewer: Viewer
  wind: WindState
  onChange(): void
}

/** All of a terrain that holds GPU objects or workers. It lives from mount to unmount. */
export class Scenery {
  readonly streamer: Streamer
  private readonly probe = new EnvironmentProbe()
  private readonly field: Field
  private readonly palette: Palette
  private readonly context: PlotContext
  private readonly sight = new Sight()
  private readonly plots = new Map<string, Plot & { kind: string }>()
  private ground: GroundRenderer | undefined
  /** A ground on another lattice, which takes over once it has no holes. */
  private nextGround: GroundRenderer | undefined
  private renderers: Renderer[] = []

  constructor(
    renderer: WebGLRenderer,
    private readonly host: SceneryHost,
  ) {
    const { root, files, onError } = host
    const onChange = () => {
      this.streamer.invalidate()
      host.onChange()
    }
    this.streamer = new Streamer(host.store, host.viewer.view, host)
    this.field = new Field(renderer, host.viewer, host.wind)
    this.palette = new Palette({ onLoad: onChange, onError })
    this.context = { field: this.field, probe: this.probe, palette: this.palette, root, files, onChange, onError }
  }

  /** Models and textures that are still on their way. */
  get loading(): number {
    let count = this.palette.loading
    for (const plot of this.plots.values()) count += Number(plot.isLoading)
    return count
  }

  set(world: World, layers: readonly NamedLayer[], options: SceneryOptions): void {
    this.palette.setLayers(layers)
    this.setGround(world, options)
    const plants = layers.flatMap((layer) => layer.plants)
    for (const [name, plot] of this.plots) {
      if (!plants.some((plant) => plant.name === name && (plant.kind ?? 'foliage') === plot.kind)) this.removePlot(name)
    }
    for (const plant of plants) {
      const { name, kind = 'foliage' } = plant
      if (!this.plots.has(name)) this.plots.set(name, Object.assign(PLOTS[kind](world, name, this.context), { kind }))
      const plot = this.plots.get(name)!
      plot.tree.world = world
      plot.tree.setReach(withDefaults(plant).fadeDistance)
      plot.set(plant, options.tintSurface)
    }
    this.enlist()
  }

  /** One frame of streaming. */
  update(scene: Scene): void {
    this.probe.update(this.field.renderer, scene)
    this.streamer.update()
    if (!this.nextGround?.tree.isComplete) return
    this.removeRenderer(this.ground)
    this.ground = this.nextGround
    this.nextGround = undefined
    this.enlist()
    this.streamer.update()
  }

  prepare(camera: Camera): void {
    const { root } = this.host
    this.sight.update(camera, root.matrixWorld)
    this.field.update()
    this.palette.follow(this.field.anchor)
    for (const renderer of this.renderers) renderer.prepare(this.sight)
    // Three has already been through the matrices for this frame.
    for (const child of root.children) child.updateMatrixWorld(true)
  }

  /** For the camera of the last `prepare`. */
  stats(): DrawStats {
    const stats = { plants: 0, plantsStored: 0, triangles: 0, drawCalls: 0, bytes: NOISE_BYTES }
    for (const renderer of this.renderers) renderer.addStats(stats, this.sight)
    return stats
  }

  /** After a lost context, redraws what only the GPU had. */
  restore(): void {
    this.probe.invalidate()
  }

  /** Removes everything, as while a surface is awaited. */
  clear(): void {
    for (const name of this.plots.keys()) this.removePlot(name)
    this.removeGround()
    this.enlist()
  }

  dispose(): void {
    this.clear()
    for (const part of [this.streamer, this.palette, this.probe, this.field]) part.dispose()
  }

  private setGround(world: World, options: SceneryOptions): void {
    const { ground } = world
    if (!options.drawGround || !(ground instanceof Heightfield)) return this.removeGround()
    const fits = (renderer?: GroundRenderer) => sameData(renderer?.tree.lattice, ground.lattice)
    if (fits(this.ground)) this.nextGround = undefined
    else if (!fits(this.nextGround))
      this.nextGround = new GroundRenderer(new GroundTree(world), this.field, this.palette)
    if (!this.ground) [this.ground, this.nextGround] = [this.nextGround, undefined]
    ;(this.nextGround ?? this.ground!).tree.world = world
    this.ground!.set(options)
    this.nextGround?.set(options)
  }

  private removeGround(): void {
    this.removeRenderer(this.ground)
    this.ground = this.nextGround = undefined
    this.field.ground.update([])
  }

  private removePlot(name: string): void {
    const plot = this.plots.get(name)!
    this.plots.delete(name)
    this.removeRenderer(plot.renderer)
    plot.dispose()
  }

  private removeRenderer(renderer: Renderer | undefined): void {
    renderer?.object.removeFromParent()
    renderer?.dispose()
  }

  private enlist(): void {
    const plots = [...this.plots.values()]
    // The ground first: plants are seated on what it draws.
    this.renderers = [this.ground ?? [], plots.flatMap((plot) => plot.renderer ?? [])].flat()
    for (const { object } of this.renderers) if (!object.parent) this.host.root.add(object as Object3D)
    this.streamer.trees = [this.ground, this.nextGround, ...plots].flatMap((owner) => owner?.tree ?? [])
    this.streamer.invalidate()
  }
}
