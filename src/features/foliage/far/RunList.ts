import { DataTexture, FloatType, RGBAFormat, type Texture, type Vector3 } from 'three'
import { STEEPEST, type SlopeRange } from './occlusion/OcclusionGrid'
import type { TreeAllocation } from './TreeAllocation'

/** These must match `treeRecord.glsl`. */
export const RUNS_PER_ROW = 128
export const FLOATS_PER_RUN = 12

function createTexture(rows: number): DataTexture {
  const data = new Float32Array(rows * RUNS_PER_ROW * FLOATS_PER_RUN)
  return new DataTexture(data, (FLOATS_PER_RUN / 4) * RUNS_PER_ROW, rows, RGBAFormat, FloatType)
}

/** What a draw needs to know about a list of runs. */
export interface DrawnRuns {
  texture: Texture
  readonly instances: number
  readonly treesPerRun: number
  readonly treesPerInstance: number
}

/** Some consecutive trees of a tile. */
export class TreeSpan {
  first = 0
  count = 0
  /** How many of the first are drawn whole. The others are drawn only within `shown`. */
  whole = 0
  readonly shown: SlopeRange = { from: -STEEPEST, to: STEEPEST }
  /** Whether they are drawn even where their trees are meshes. */
  isStandIn = false

  /** Makes it a span of whole trees. */
  set(first: number, count: number): this {
    this.first = first
    this.count = this.whole = count
    this.shown.from = -STEEPEST
    this.shown.to = STEEPEST
    this.isStandIn = false
    return this
  }
}

/**
 * The runs of trees that one draw shows. They are in a texture, because three uploads
 * attributes only once a frame, and each shadow camera needs a list of its own.
 */
export class RunList {
  runs = 0
  /** The trees that the runs show. The list's owner counts them, since a tree can be in several runs. */
  trees = 0
  texture = createTexture(1)

  constructor(
    readonly treesPerRun: number,
    readonly treesPerInstance: number,
  ) {}

  get instances(): number {
    return Math.ceil((this.runs * this.treesPerRun) / this.treesPerInstance)
  }

  get bytes(): number {
    return this.texture.image.data!.byteLength
  }

  clear(): void {
    this.runs = this.trees = 0
  }

  add({ tile: { region }, data, first }: TreeAllocation, span: TreeSpan, anchor: Vector3): void {
    const { count, shown } = span
    for (let done = 0; done < count; done += this.treesPerRun) {
      if (this.runs === this.texture.image.height * RUNS_PER_ROW) this.grow()
      const values = this.texture.image.data!
      const at = this.runs++ * FLOATS_PER_RUN
      values[at] = region.minX - anchor.x
      values[at + 1] = data.floor
      values[at + 2] = region.minZ - anchor.z
      values[at + 3] = region.maxX - region.minX
      values[at + 4] = first + span.first + done
      values[at + 5] = Math.min(count - done, this.treesPerRun) * (data.rows.length > 0 && !span.isStandIn ? -1 : 1)
      values[at + 6] = data.rise
      values[at + 7] = data.largest
      values[at + 8] = shown.from
      values[at + 9] = shown.to
      values[at + 10] = span.whole - done
    }
  }

  finish(): void {
    if (this.runs === 0) return
    // The last instance may have room for more runs, which must be empty.
    const end = (this.instances * this.treesPerInstance) / this.treesPerRun
    this.texture.image.data!.fill(0, this.runs * FLOATS_PER_RUN, end * FLOATS_PER_RUN)
    this.texture.needsUpdate = true
  }

  private grow(): void {
    const { texture: old } = this
    this.texture = createTexture(2 * old.image.height)
    this.texture.image.data!.set(old.image.data!)
    old.dispose()
  }
}
