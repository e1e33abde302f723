import type { AssetId, Assets } from '../plan/Plan'
import type { Region } from '../region'

/**
 * Records and chunks both start with their bounds and two hashes. A chunk goes on with the length of its records and
 * the records themselves or, if that length is 0, with the ids of its children.
 */
export const Head = { minX: 0, minZ: 1, maxX: 2, maxZ: 3, hashA: 4, hashB: 5, length: 6 } as const
const STRIDE = Head.length
const BODY = Head.length + 1

function meets(chunk: Float64Array, at: number, { minX, minZ, maxX, maxZ }: Region): boolean {
  return chunk[at] <= maxX && chunk[at + 1] <= maxZ && chunk[at + 2] >= minX && chunk[at + 3] >= minZ
}

/** Reads one channel of edits, which a `RecordTree` froze into chunks. */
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

  /** Visits the records that reach the region, in no set order. */
  forEach(region: Region, visit: (record: Float64Array) => void): void {
    this.walk(this.root, region, false, (chunk, at) => void visit(chunk.subarray(at, at + chunk[STRIDE])))
  }

  touches(region: Region): boolean {
    return this.walk(this.root, region, true, () => true)
  }

  /** Depends on the records that reach the region, and not on the chunks that hold them. Empty if there are none. */
  signature(region: Region): string {
    let [a, b] = [0, 0]
    this.walk(this.root, region, true, (chunk, at) => {
      a = (a + chunk[at + Head.hashA]) | 0
      b = (b + chunk[at + Head.hashB]) | 0
    })
    return a || b ? `<${a},${b}>` : ''
  }

  /** Stops when `visit` returns true. With `takesWhole`, a chunk inside the region stands for all its records. */
  private walk(
    chunk: Float64Array,
    region: Region,
    takesWhole: boolean,
    visit: (chunk: Float64Array, at: number) => boolean | void,
  ): boolean {
    if (!meets(chunk, 0, region)) return false
    if (
      takesWhole &&
      chunk[0] >= region.minX &&
      chunk[1] >= region.minZ &&
      chunk[2] <= region.maxX &&
      chunk[3] <= region.maxZ
    )
      return visit(chunk, 0) === true
    const stride = chunk[STRIDE]
    for (let at = BODY; at < chunk.length; at += stride || 1) {
      const isDone = stride
        ? meets(chunk, at, region) && visit(chunk, at)
        : this.walk(this.assets.get(chunk[at]) as Float64Array, region, takesWhole, visit)
      if (isDone) return true
    }
    return false
  }
}
