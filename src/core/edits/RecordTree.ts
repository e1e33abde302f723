import { hash1 } from '../hash'
import { addAsset } from '../plan/assetIds'
import type { AssetId, Assets } from '../plan/Plan'
import type { Region } from '../region'
import { Header } from './Records'

/** A leaf splits above this many records, which bounds what one dab copies and sends to the workers. */
const LEAF_RECORDS = 32
/** Metres from the root's centre to its edge. */
const ROOT_HALF = 2 ** 27
/** At this depth a cell is half a metre wide. Deeper nodes split their records by hash instead of by position. */
const MAX_SPATIAL_DEPTH = 29

/** A `Header`, followed by the values of one stroke segment, removal or sculpted patch. */
export type EditRecord = number[]

interface Node {
  records: EditRecord[]
  children?: (Node | undefined)[]
  /** The node's packed form. Workers may hold a copy, so a change discards it instead of mutating it. */
  chunk?: Float64Array
}

const bits = new DataView(new ArrayBuffer(8))

export function createRecord({ minX, minZ, maxX, maxZ }: Region, values: number[]): EditRecord {
  // Unlike `push`, `concat` leaves no spare capacity in the array.
  const record = [minX, minZ, maxX, maxZ, 0, 0].concat(values)
  let [a, b] = [1, 2]
  for (const value of record) {
    bits.setFloat64(0, value)
    a = hash1(hash1(a, bits.getInt32(0)), bits.getInt32(4))
    b = hash1(hash1(b, bits.getInt32(4)), bits.getInt32(0))
  }
  record[Header.hashA] = a
  record[Header.hashB] = b
  return record
}

function quarterOf(record: EditRecord, depth: number): number {
  if (depth >= MAX_SPATIAL_DEPTH) return hash1(record[Header.hashA], depth) & 3
  const half = (min: number, max: number) =>
    ((((min + max) / 2 + ROOT_HALF) * 2) >> (MAX_SPATIAL_DEPTH - 1 - depth)) & 1
  return half(record[Header.minX], record[Header.maxX]) + 2 * half(record[Header.minZ], record[Header.maxZ])
}

/**
 * `parts` are the chunk's records or its children. `stride` is the length of a record, or 0 if `body` has child ids.
 */
function createChunk(parts: ArrayLike<number>[], stride: number, body: number[]): Float64Array {
  const header = [Infinity, Infinity, -Infinity, -Infinity, 0, 0]
  for (const part of parts) {
    for (const at of [Header.minX, Header.minZ]) header[at] = Math.min(header[at], part[at])
    for (const at of [Header.maxX, Header.maxZ]) header[at] = Math.max(header[at], part[at])
    for (const at of [Header.hashA, Header.hashB]) header[at] = (header[at] + part[at]) | 0
  }
  return new Float64Array(header.concat(stride, body))
}

/**
 * A quadtree of records, placed by their centres. `pack` turns it into typed arrays, the chunks, which are sent to the
 * workers. A chunk is made again only when a record under it changes.
 */
export class RecordTree {
  private readonly root: Node = { records: [] }

  add(record: EditRecord, from = this.root, fromDepth = 0): void {
    const [leaf, depth] = this.leafToChange(record, from, fromDepth)
    // Identical records always land in the same child, so the depth needs a limit.
    if (leaf.records.push(record) <= LEAF_RECORDS || depth > MAX_SPATIAL_DEPTH + 12) return
    leaf.children = []
    for (const each of leaf.records.splice(0)) this.add(each, leaf, depth)
  }

  delete(record: EditRecord): void {
    const [{ records }] = this.leafToChange(record, this.root, 0)
    records.splice(records.indexOf(record), 1)
  }

  /** Adds the tree's chunks to the assets and returns the root's id, or undefined if the tree is empty. */
  pack(assets: Assets, node = this.root): AssetId | undefined {
    const { records, children } = node
    if (!children) {
      if (records.length === 0) return undefined
      return addAsset(
        assets,
        (node.chunk ??= createChunk(records, records[0].length, ([] as number[]).concat(...records))),
      )
    }
    const ids: AssetId[] = []
    for (const child of children) {
      const id = child && this.pack(assets, child)
      if (id !== undefined) ids.push(id)
    }
    if (ids.length < 2) return ids[0]
    node.chunk ??= createChunk(
      ids.map((id) => assets.get(id) as Float64Array),
      0,
      ids,
    )
    return addAsset(assets, node.chunk)
  }

  /**
   * Finds the record's leaf and its depth. It discards the chunks on the way down, since the caller will change the
   * leaf.
   */
  private leafToChange(record: EditRecord, node: Node, depth: number): [Node, number] {
    for (node.chunk = undefined; node.children; node.chunk = undefined)
      node = node.children[quarterOf(record, depth++)] ??= { records: [] }
    return [node, depth]
  }
}
