import { DataTexture, FloatType, RGBAFormat, type Vector3 } from 'three'
import type { TreeAllocation } from './TreeAllocation'

/** These must match `treeRecord.glsl`. */
const RUNS_PER_ROW = 128
const FLOATS_PER_RUN = 8

function createTexture(rows: number): DataTexture {
  const data = new Float32Array(rows * RUNS_PER_ROW * FLOATS_PER_RUN)
  return new DataTexture(data, 2 * RUNS_PER_ROW, rows, RGBAFormat, FloatType)
}

/**
 * The runs of trees that one draw shows, one run for each instance. They are in a texture, because three uploads
 * attributes only once a frame, and each shadow camera needs a list of its own.
 */
export class RunList {
  runs = 0
  trees = 0
  texture = createTexture(1)

  constructor(readonly treesPerRun: number) {}

  get bytes(): number {
    return this.texture.image.data!.byteLength
  }

  clear(): void {
    this.runs = this.trees = 0
  }

  /** Adds the first `count` trees of a block. */
  add({ tile: { region }, data, first }: TreeAllocation, block: number, count: number, anchor: Vector3): void {
    this.trees += count
    for (let done = 0; done < count; done += this.treesPerRun) {
      if (this.runs === this.texture.image.height * RUNS_PER_ROW) this.grow()
      const values = this.texture.image.data!
      const at = this.runs++ * FLOATS_PER_RUN
      values[at] = region.minX - anchor.x
      values[at + 1] = data.floor
      values[at + 2] = region.minZ - anchor.z
      values[at + 3] = region.maxX - region.minX
      values[at + 4] = first + data.starts[block] + done
      values[at + 5] = Math.min(count - done, this.treesPerRun) * (data.rows.length > 0 ? -1 : 1)
      values[at + 6] = data.rise
      values[at + 7] = data.largest
    }
  }

  finish(): void {
    if (this.runs > 0) this.texture.needsUpdate = true
  }

  private grow(): void {
    const { texture: old } = this
    this.texture = createTexture(2 * old.image.height)
    this.texture.image.data!.set(old.image.data!)
    old.dispose()
  }
}
