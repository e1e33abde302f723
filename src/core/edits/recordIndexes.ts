import type { Ground } from '../ground/Ground'
import { toMapPoint } from '../paths'
import type { Planting } from '../planting/Planting'
import { grow, regionAround, type Region } from '../region'
import { clamp, mix } from '../scalar'
import { standsAt } from './anchors'
import { parsePlantId } from './channels'
import type { EditIndex, Entry } from './EditIndex'
import type { PlantEdit, StrokeEdit } from './editTypes'
import { createRecord, RecordTree, type EditRecord } from './RecordTree'
import { Segment } from './segments'
import { segmentTo } from './segmentTo'

/**
 * A long segment is indexed as up to this many pieces. Otherwise a diagonal one would rebuild every tile in its
 * bounding box.
 */
const MAX_PIECES = 64
/** Once a channel has this many pieces, segments stay whole, so that a small file cannot take much memory. */
const MAX_CHANNEL_PIECES = 100_000

function piecesOf({ path, radius }: StrokeEdit, index: number, most: number): Region[] {
  const [from, to] = [path[Math.max(0, index - 1)], path[index]].map(toMapPoint)
  const across = Math.min(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]))
  const count = clamp(Math.ceil(across / Math.max(4, 2 * radius)), 1, most)
  const along = (piece: number) => [mix(from[0], to[0], piece / count), mix(from[1], to[1], piece / count)] as const
  return Array.from({ length: count }, (_, piece) => grow(regionAround([along(piece), along(piece + 1)]), radius))
}

/**
 * Makes an index that stores separate records for each entry. `write` returns the records for the entry's points from
 * `first` on, or the reason why it has none.
 */
function recordIndex(write: (entry: Entry, first: number) => EditRecord[] | string): EditIndex {
  const tree = new RecordTree()
  const byEntry = new Map<Entry, { steps: number; records: EditRecord[] }>()
  return {
    add(entry) {
      const own = byEntry.get(entry) ?? { steps: 0, records: [] }
      const records = write(entry, own.steps)
      if (typeof records === 'string') return records
      for (const record of records) {
        tree.add(record)
        own.records.push(record)
      }
      own.steps = entry.change.type === 'stroke' ? entry.change.path.length : 1
      byEntry.set(entry, own)
    },
    delete(entry) {
      for (const record of byEntry.get(entry)?.records ?? []) tree.delete(record)
      byEntry.delete(entry)
      return true
    },
    pack: (assets) => tree.pack(assets),
  }
}

export function strokeIndex(surface: Ground | undefined): EditIndex {
  let pieceCount = 0
  return recordIndex(({ change, serial }, first) => {
    const stroke = change as StrokeEdit
    return stroke.path.slice(first).flatMap((_, step) => {
      const values = segmentTo(stroke, first + step, serial, surface).slice(Segment.serial)
      const pieces = piecesOf(stroke, first + step, pieceCount < MAX_CHANNEL_PIECES ? MAX_PIECES : 1)
      pieceCount += pieces.length
      return pieces.map((bounds) => createRecord(bounds, values))
    })
  })
}

export function removalIndex(planting: Planting): EditIndex {
  return recordIndex(({ change, anchor, serial }) => {
    const edit = { ...(change as PlantEdit), ...anchor }
    const [, id] = parsePlantId(edit.id)
    const bounds = planting.boundsOf(id)
    if (!bounds) return 'its population has no plant with that id'
    if (edit.at && !standsAt(planting, id, edit.at))
      return 'its plant is gone, since the seed, name, population or surface has changed'
    return [createRecord(bounds, [serial, Number(change.type === 'remove'), ...id])]
  })
}
