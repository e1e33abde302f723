import { useContext } from 'react'
import { EngineContext } from '../src/react/context'
import { Bounds } from '../src/streaming/Bounds'
import { LodMetrics } from '../src/streaming/LodMetrics'

/** Plants dissolve over the last quarter of their range, so one that is missing there leaves no hole. */
const SOLID_RANGE = 0.75

/** Watches the tiles that a moving camera sees, and that have not arrived. Put its `probe` inside the terrain. */
export class StreamingWatch {
  /** The frames in which some ground or plant in view had no tile at all, not even a coarser one. */
  framesWithHole = 0
  /** For each tile in view that has arrived, the seconds for which it was missing. */
  waits = []
  #engine
  #missingSince = new Map()

  get probe() {
    const Probe = () => void (this.#engine = useContext(EngineContext))
    return <Probe />
  }

  /** Call it after each frame. */
  look(seconds) {
    const { trees, viewer } = this.#engine.renderer
    const { view } = viewer
    let hasHole = false
    for (const tree of trees) {
      for (const tile of tree.pending) {
        const bounds = new Bounds().setFromBox(tile)
        if (tile.low === -Infinity) bounds.low = bounds.high = view.y
        const metrics = new LodMetrics().measureOutside(bounds, view.planes)
        if (tile.resident || metrics.outside > 0) continue
        if (!this.#missingSince.has(tile)) this.#missingSince.set(tile, seconds)
        const isSolid = !tree.thinning || metrics.measureRange(bounds, view, tree.thinning).range < SOLID_RANGE
        hasHole ||= tile.level === tree.topLevel && isSolid
      }
    }
    this.framesWithHole += hasHole
    for (const [tile, since] of this.#missingSince) {
      if (!tile.resident) continue
      this.waits.push(seconds - since)
      this.#missingSince.delete(tile)
    }
  }
}
