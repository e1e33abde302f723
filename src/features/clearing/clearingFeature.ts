import { Matrix4 } from 'three'
import type { Feature, FeatureSource, FeatureUse, SourceHost } from '../../engine/Feature'
import type { TerrainInput } from '../../engine/input/TerrainInput'
import { ClearingTracer } from './ClearingTracer'

interface Props {
  margin: number
}

/** Adds the footprint of each `<Clearing>` to the description's `clearings`. */
class ClearingSource implements FeatureSource<Props> {
  private tracers: ClearingTracer[] = []
  private readonly toGround = new Matrix4()

  constructor(private readonly host: SourceHost) {}

  describe(input: TerrainInput, uses: readonly FeatureUse<Props>[]): TerrainInput {
    const known = new Map(this.tracers.map((tracer) => [tracer.marker, tracer]))
    this.tracers = uses.map(({ marker }) => known.get(marker) ?? new ClearingTracer(marker))
    if (uses.length === 0) return input
    this.trace()
    const traced = uses.map(({ props }, index) => ({ ...props, outlines: this.tracers[index].outlines }))
    const clearings = [...(input.description.clearings ?? []), ...traced]
    return { ...input, description: { ...input.description, clearings } }
  }

  poll(): void {
    if (this.tracers.length > 0 && this.trace()) this.host.onChange()
  }

  /** Returns whether any clearing's meshes have moved over the ground. */
  private trace(): boolean {
    const { root } = this.host
    root.updateWorldMatrix(true, false)
    this.toGround.copy(root.matrixWorld).invert()
    let hasMoved = false
    for (const tracer of this.tracers) {
      try {
        if (tracer.trace(this.toGround)) hasMoved = true
      } catch (error) {
        this.host.onError(error, tracer)
      }
    }
    return hasMoved
  }
}

export const clearingFeature: Feature<Props> = {
  name: 'clearing',
  stage: 'ground',
  createSource: (host) => new ClearingSource(host),
}
