import type { Region } from '../region'
import type { Site } from '../Site'
import { Header, type Records } from './Records'

/** A removal's record holds its serial number, 1 to remove or 0 to restore, and the plant's three id numbers. */
const SERIAL = Header.length

/** Returns a test for whether a plant of the region is removed, or undefined if the region has no such edits. */
export function removedIn(records: Records, region: Region): ((site: Site) => boolean) | undefined {
  const found: Float64Array[] = []
  records.forEach(region, (record) => found.push(record))
  if (found.length === 0) return undefined
  found.sort((a, b) => a[SERIAL] - b[SERIAL])
  const isRemoved = new Map(found.map((record) => [record.subarray(SERIAL + 2).join(), record[SERIAL + 1] === 1]))
  return ({ idA, idB, idC }) => isRemoved.get(`${idA},${idB},${idC}`) === true
}
