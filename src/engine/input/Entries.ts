import type { Object3D } from 'three'
import type { LayerDescription, LayerProps, PlantDescription } from '../../core/description/types'
import { memoize } from '../../core/memoize'
import type { WindProps } from '../environment/WindState'
import type { Feature } from '../Feature'

/** What a component adds to a terrain. */
export type Entry =
  | { role: 'layer'; props: LayerProps }
  /** Several layers from one component, such as `<Biome>`. `index` is the number of such components before it. */
  | { role: 'layers'; props: object; expand(props: object, index: number): readonly LayerDescription[] }
  | { role: 'plant'; props: PlantDescription; feature: Feature }
  | { role: 'wind'; props: WindProps }
  | { role: 'feature'; props: object; feature: Feature }

export type MarkedEntry = Entry & { marker: Object3D }

/** Fiber keeps the scene graph in JSX order, so a marker's place in it is its component's place in the JSX. */
function pathOf(marker: Object3D): number[] {
  return marker.parent ? [...pathOf(marker.parent), marker.parent.children.indexOf(marker)] : []
}

function comparePaths(a: number[], b: number[]): number {
  const fork = a.findIndex((step, depth) => step !== b[depth])
  return fork < 0 ? a.length - b.length : a[fork] - (b[fork] ?? -1)
}

/** The entries of mounted components, each under the empty group that its component renders as a marker. */
export class Entries {
  private readonly byMarker = new Map<Object3D, Entry>()
  private readonly listeners = new Set<() => void>()

  has(marker: Object3D): boolean {
    return this.byMarker.has(marker)
  }

  set(marker: Object3D, entry: Entry | undefined): void {
    if (entry) this.byMarker.set(marker, entry)
    else this.byMarker.delete(marker)
    for (const listener of this.listeners) listener()
  }

  subscribe(listener: () => void): () => void {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  inJsxOrder(): MarkedEntry[] {
    return [...this.byMarker]
      .map(([marker, entry]) => ({ entry: { ...entry, marker }, path: pathOf(marker) }))
      .sort((a, b) => comparePaths(a.path, b.path))
      .map(({ entry }) => entry)
  }
}

/** Takes three's renderer, and returns the entries that apply to every terrain of its canvas. */
export const canvasEntries = /* @__PURE__ */ memoize<object, Entries>(() => new Entries())
