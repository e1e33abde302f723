import { Matrix4, type Object3D } from 'three'
import { createStore } from 'zustand/vanilla'
import { nameLayers } from '../core/description/names'
import type { LayerDescription, LayerProps, PlantDescription } from '../core/description/types'
import type { TerrainInput, TerrainSource } from '../engine/engineTypes'
import { TerrainEngine } from '../engine/TerrainEngine'
import { createHandle, type TerrainHandle } from '../engine/handle/TerrainHandle'
import type { WindProps } from '../engine/environment/WindState'
import { sameData } from '../core/sameData'
import type { ClearingTracer } from '../features/clearing/ClearingTracer'
import { BASE_LAYER, mergeLayers } from '../engine/input/mergeLayers'

/** What a child component adds to its terrain. */
export type Entry =
  | { role: 'layer'; props: LayerProps }
  | { role: 'plant'; props: PlantDescription }
  | { role: 'wind'; props: WindProps }
  | { role: 'effect'; props: object; option: 'clouds' | 'staticShadows' | 'overdraw' }
  // It brings its tracer, so that an app without clearings ships none.
  | { role: 'clearing'; props: { margin: number }; Tracer: typeof ClearingTracer }

/** Changes on top of the props, such as an editor's. */
export type Amendment = (input: TerrainInput) => TerrainInput

/** Fiber keeps the scene graph in JSX order, so each child's marker in it tells where the child stands. */
function pathOf(marker: Object3D): number[] {
  return marker.parent ? [...pathOf(marker.parent), marker.parent.children.indexOf(marker)] : []
}

function comparePaths(a: number[], b: number[]): number {
  const fork = a.findIndex((step, depth) => step !== b[depth])
  return fork < 0 ? a.length - b.length : a[fork] - (b[fork] ?? -1)
}

/** Gathers a terrain's props and children into one input for its engine. */
export class Registry implements TerrainSource {
  readonly engine: TerrainEngine = new TerrainEngine(this)
  /** As the engine last read it; `engine.current()` reads again. */
  readonly live = this.engine.live
  readonly handle: TerrainHandle = createHandle(this.engine)
  /** The name that each plant's marker ended up with. */
  readonly names = createStore<ReadonlyMap<Object3D, string>>(() => new Map())
  isActive = false
  private input!: Omit<TerrainInput, 'wind'>
  private amendment: Amendment | undefined
  private readonly entries = new Map<Object3D, Entry>()
  private order: Object3D[] = []
  private readonly clearings: ClearingTracer[] = []
  private readonly toGround = new Matrix4()

  setInput(input: Omit<TerrainInput, 'wind'>): void {
    if (input === this.input) return
    this.input = input
    this.engine.markStale()
  }

  setActive(isActive: boolean): void {
    this.isActive = isActive
    this.engine.markStale()
  }

  amend(amendment: Amendment | undefined): void {
    this.amendment = amendment
    this.engine.markStale()
  }

  set(marker: Object3D, entry: Entry | undefined): void {
    if (entry) this.entries.set(marker, entry)
    else this.entries.delete(marker)
    const index = this.clearings.findIndex((clearing) => clearing.marker === marker)
    if (index >= 0) this.clearings.splice(index, 1)
    if (entry?.role === 'clearing') this.clearings.push(new entry.Tracer(marker))
    this.engine.markStale()
  }

  /** Keyed children can change places with no prop changing. */
  checkOrder(): void {
    if (!sameData(this.sortedMarkers(), this.order)) this.engine.markStale()
  }

  poll(): void {
    if (this.traceClearings()) this.engine.markStale()
  }

  read(): TerrainInput {
    this.order = this.sortedMarkers()
    this.traceClearings()
    const layers = new Map<
      Object3D | undefined,
      LayerDescription & { plants: PlantDescription[]; markers: Object3D[] }
    >()
    layers.set(undefined, { plants: [], markers: [] })
    const winds: WindProps[] = []
    const effects: Record<string, object> = {}
    for (const marker of this.order) {
      const entry = this.entries.get(marker)!
      const { role, props } = entry
      if (entry.role === 'effect') {
        if (entry.option in effects)
          throw new Error(`Sward: this <Terrain> has two components for ${entry.option}. Keep one.`)
        effects[entry.option] = props
      }
      if (role === 'wind') winds.push(props)
      if (role === 'layer') layers.set(marker, { ...props, plants: [], markers: [] })
      if (role !== 'plant') continue
      let owner = marker.parent
      while (owner && !layers.has(owner)) owner = owner.parent
      layers.get(owner ?? undefined)!.plants.push(props)
      layers.get(owner ?? undefined)!.markers.push(marker)
    }
    if (winds.length > 1) throw new Error(`Sward: this <Terrain> has ${winds.length} <Wind> components. Keep one.`)

    const { description } = this.input
    // Out of the way of a user's own layer of that name, until the merge.
    const named = nameLayers(
      [...layers.values()].map(({ markers: _markers, ...layer }, index) =>
        index === 0 ? { ...layer, name: '' } : layer,
      ),
    )
    named[0].name = named.some(({ name }) => name === BASE_LAYER) ? `${BASE_LAYER} plants` : BASE_LAYER
    this.publishNames(
      [...layers.values()].flatMap(({ markers }, layer) =>
        markers.map((marker, index) => [marker, named[layer].plants[index].name] as const),
      ),
    )
    const traced = this.clearings.map(({ marker, outlines }) => ({ ...this.entries.get(marker)!.props, outlines }))
    const clearings = [...(description.clearings ?? []), ...traced]
    const whole = {
      ...description,
      layers: mergeLayers(description.layers ?? [], named),
      clearings: clearings.length > 0 ? clearings : undefined,
    }
    const input = {
      ...this.input,
      options: { ...this.input.options, ...effects },
      description: whole,
      wind: winds[0] ?? {},
    }
    return this.amendment?.(input) ?? input
  }

  private publishNames(names: (readonly [Object3D, string])[]): void {
    queueMicrotask(() => this.names.setState(new Map(names), true))
  }

  private sortedMarkers(): Object3D[] {
    const paths = new Map([...this.entries.keys()].map((marker) => [marker, pathOf(marker)]))
    return [...paths.keys()].sort((a, b) => comparePaths(paths.get(a)!, paths.get(b)!))
  }

  /** Returns whether any clearing's meshes have moved over the ground. */
  private traceClearings(): boolean {
    if (this.clearings.length === 0) return false
    const { root } = this.engine
    root.updateWorldMatrix(true, false)
    this.toGround.copy(root.matrixWorld).invert()
    let hasMoved = false
    for (const clearing of this.clearings) if (clearing.trace(this.toGround)) hasMoved = true
    return hasMoved
  }
}
