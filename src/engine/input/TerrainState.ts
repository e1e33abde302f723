import type { Object3D } from 'three'
import { nameLayers } from '../../core/description/names'
import { sameData } from '../../core/sameData'
import type { SourceHost } from '../Feature'
import { FeatureSet, type FeatureCatalog } from '../FeatureSet'
import type { LandscapeEvents } from '../landscape/LandscapeEvents'
import { LiveLandscape } from '../landscape/LiveLandscape'
import type { ErrorOwner } from '../RenderContext'
import { collectInput, type EntryNames } from './collectInput'
import { Entries, type MarkedEntry } from './Entries'
import type { InputOverride, OwnProps, TerrainInput } from './TerrainInput'

/** Turns a terrain's props and children into its landscape. It needs no canvas, and does nothing until `update`. */
export class TerrainState {
  readonly children = new Entries()
  readonly features: FeatureSet
  readonly live: LiveLandscape
  /** `input` and `names` are the results of the last `update`. */
  input!: TerrainInput
  names: EntryNames = { plants: new Map(), layers: new Map() }
  /** Whether React has committed the terrain and its children, and is showing them. */
  isMounted = false
  /** After React has hidden or unmounted the terrain, the last landscape stays until there are new props. */
  isFrozen = false
  /** React removes the entries of hidden children too, but they still belong to the landscape. */
  private hiddenChildren: MarkedEntry[] | undefined
  private canvasEntries: Entries | undefined
  private inputOverride: InputOverride | undefined
  private rendering: { props: OwnProps; live?: LiveLandscape } | undefined
  private order: Object3D[] = []
  private isStale = true

  constructor(
    catalog: FeatureCatalog,
    private props: OwnProps,
    private readonly host: SourceHost & LandscapeEvents,
  ) {
    const events = { ...host, onChange: this.markStale }
    this.features = new FeatureSet(catalog, events)
    this.live = new LiveLandscape(events)
    this.children.subscribe(this.markStale)
  }

  /** The number of files and features that are still loading. */
  get loading(): number {
    return this.live.loading + this.features.loading
  }

  setProps(props: OwnProps): void {
    if (props === this.props) return
    this.props = props
    this.rendering = undefined
    this.isFrozen = false
    this.markStale()
  }

  /** Makes the handle use props that React is rendering but has not committed. This lasts until the next microtask. */
  preview(props: OwnProps): void {
    if (props === this.props || props === this.rendering?.props) return
    this.rendering = { props }
    queueMicrotask(() => (this.rendering = undefined))
  }

  /** The landscape with the ground of the props being previewed, if any are. */
  get previewed(): LiveLandscape | undefined {
    const { rendering } = this
    return rendering && (rendering.live ??= this.live.withGround(this.props, rendering.props))
  }

  setMounted(isMounted: boolean): void {
    this.isMounted = isMounted
    this.isFrozen = !isMounted
    this.hiddenChildren = isMounted ? undefined : this.children.inJsxOrder()
    this.markStale()
  }

  overrideInput(inputOverride: InputOverride | undefined): void {
    this.inputOverride = inputOverride
    this.markStale()
  }

  /** Subscribes to the entries that apply to the whole canvas, and returns a function that unsubscribes. */
  followCanvas(entries: Entries): () => void {
    this.canvasEntries = entries
    return entries.subscribe(this.markStale)
  }

  /** Marks the state as stale if keyed children have changed places, which they can do with no prop changing. */
  checkOrder(): void {
    const order = this.children.inJsxOrder().map(({ marker }) => marker)
    if (!sameData(order, this.order)) this.markStale()
  }

  /** Brings the landscape up to date. Throws if the props do not go together. */
  update(): void {
    if (!this.isStale || this.isFrozen) return
    const children = this.hiddenChildren ?? this.children.inJsxOrder()
    const [collected, names] = collectInput(this.props, children)
    const described = this.features.describe(collected, [...children, ...(this.canvasEntries?.inJsxOrder() ?? [])])
    const input = this.inputOverride?.(described) ?? described
    this.features.loadFor(input)
    const surface = input.options.surface === undefined ? undefined : (described.surfaceMesh ?? null)
    this.order = children.map(({ marker }) => marker)
    this.names = names
    this.input = input
    this.live.set(input.description, input.heightmap, surface)
    this.isStale = false
    this.reportFailedMasks()
  }

  private reportFailedMasks(): void {
    for (const layer of nameLayers(this.input.description.layers ?? [])) {
      for (const part of [layer, ...layer.plants]) {
        const error = this.live.masks.errorOf(part.mask)
        if (error) this.host.onError(error, part === layer ? { layer: part.name } : { plant: part.name })
      }
    }
  }

  /** Returns the marker of the owner's component, or null for a plant or layer that is only in the `layers` prop. */
  markerOf(owner: ErrorOwner): Object3D | null {
    if ('marker' in owner) return this.children.has(owner.marker) ? owner.marker : null
    const [names, wanted] = 'plant' in owner ? [this.names.plants, owner.plant] : [this.names.layers, owner.layer]
    return [...names].find(([, name]) => name === wanted)?.[0] ?? null
  }

  readonly markStale = () => {
    this.isStale = true
    this.host.onChange()
  }
}
