import type { AssetId, Assets } from '../plan/Plan'
import type { Region } from '../region'

/**
 * Records and chunks both start with their bounds and two hashes. A chunk goes on with the length of its records and
 * the records themselves or, if that length is 0, with the ids of its children.
 */
export const Header = { minX: 0, minZ: 1, maxX: 2, maxZ: 3, hashA: 4, hashB: 5, length: 6 } as const
const STRIDE = Header.length
const BODY = Header.length + 1

function overlapsAt(chunk: Float64Array, at: number, { minX, minZ, maxX, maxZ }: Region): boolean {
  return chunk[at] <= maxX && chunk[at + 1] <= maxZ && chunk[at + 2] >= minX && chunk[at + 3] >= minZ
}

/** Reads one channel of edits from the chunks that a `RecordTree` packed. */
export class Records {
  readonly bounds: Region
  private readonly root: Float64Array

  constructor(
    private readonly assets: Assets,
    root: AssetId,
  ) {
    this.root = assets.get(root) as Float64Array
    const [minX, minZ, maxX, maxZ] = this.root
    this.bounds = { minX, minZ, maxX, maxZ }
  }

  /** Visits the records that overlap the region, in no particular order. */
  forEach(region: Region, visit: (record: Float64Array) => void): void {
    this.walk(this.root, region, false, (chunk, at) => void visit(chunk.subarray(at, at + chunk[STRIDE])))
  }

  touches(region: Region): boolean {
    return this.walk(this.root, region, true, () => true)
  }

  /** Hashes the records that overlap the region, however they are split into chunks. Returns '' if there are none. */
  signature(region: Region): string {
    let [a, b] = [0, 0]
    this.walk(this.root, region, true, (chunk, at) => {
      a = (a + chunk[at + Header.hashA]) | 0
      b = (b + chunk[at + Header.hashB]) | 0
    })
    return a || b ? `<${a},${b}>` : ''
  }

  /**
   * Stops when `visit` returns true. With `acceptsChunks`, a chunk that lies wholly inside the region is visited once
   * in place of its records.
   */
  private walk(
    chunk: Float64Array,
    region: Region,
    acceptsChunks: boolean,
    visit: (chunk: Float64Array, at: number) => boolean | void,
  ): boolean {
    if (!overlapsAt(chunk, 0, region)) return false
    if (
      acceptsChunks &&
      chunk[0] >= region.minX &&
      chunk[1] >= region.minZ &&
      chunk[2] <= region.maxX &&
      chunk[3] <= region.maxZ
    )
      return visit(chunk, 0) === true
    const stride = chunk[STRIDE]
    for (let at = BODY; at < chunk.length; at += stride || 1) {
      const isDone = stride
        ? overlapsAt(chunk, at, region) && visit(chunk, at)
        : this.walk(this.assets.get(chunk[at]) as Float64Array, region, acceptsChunks, visit)
      if (isDone) return true
    }
    return false
  }
}
