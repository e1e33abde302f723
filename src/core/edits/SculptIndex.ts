import type { Heightfield } from '../ground/Heightfield'
import type { AssetId, Assets } from '../plan/Plan'
import { Site } from '../Site'
import type { EditIndex, Entry } from './EditIndex'
import type { StrokeEdit } from './editTypes'
import { indexInPatch, PATCH, patchRegion } from './patches'
import { segmentTo } from './recordIndexes'
import { Head } from './Records'
import { createRecord, RecordTree, type EditRecord } from './RecordTree'
import { forEachRow, MAX_PATCHES, patchRows, strokeSizeProblem, TOO_MANY_PATCHES } from './sculptExtent'
import { Segment, weightAt } from './segments'

/** Patches kept as they were before the latest strokes. An undo beyond them replays the strokes that remain. */
const UNDO_PATCHES = 25_000

interface Patch {
  i: number
  j: number
  /** Never written to: a stroke replaces it. Nothing while no vertex is moved. */
  record: EditRecord | undefined
}

/** What the latest stroke has done to a patch so far. */
interface Draft {
  before: EditRecord | undefined
  offsets: number[]
  weights: number[]
}

/** A stroke that can be undone quickly. */
interface Step {
  entry: Entry
  /** The points of its path that have been sculpted. */
  points: number
  before: [Patch, EditRecord | undefined][]
  created: Patch[]
}

const ZEROS = Array<number>(PATCH * PATCH).fill(0)

/** The metres by which each vertex is sculpted, in small patches. */
export class SculptIndex implements EditIndex {
  private readonly tree = new RecordTree()
  /** Every patch that a stroke may have reached, by j and then by i. */
  private readonly rows = new Map<number, Map<number, Patch>>()
  private patchCount = 0
  private readonly drafts = new Map<Patch, Draft>()
  /** The patches whose drafts are ahead of their records. */
  private readonly changed = new Set<Patch>()
  private readonly history: Step[] = []
  private remembered = 0
  private lastPatch: Patch | undefined

  /** `ground` has no edits and no levelled areas. */
  constructor(private readonly ground: Heightfield) {}

  problemWith(stroke: StrokeEdit, first: number): string | void {
    const found = this.missingPatches(stroke, first)
    if (typeof found === 'string') return found
  }

  add(entry: Entry): string | void {
    const stroke = entry.change as StrokeEdit
    const { history } = this
    const isResumed = history.at(-1)?.entry === entry
    const missing = this.missingPatches(stroke, isResumed ? history.at(-1)!.points : 0)
    if (typeof missing === 'string') {
      this.delete(entry)
      return missing
    }
    if (!isResumed) {
      this.writeRecords()
      this.drafts.clear()
      history.push({ entry, points: 0, before: [], created: [] })
    }
    const step = history.at(-1)!
    for (const patch of missing) {
      this.rows.set(patch.j, (this.rows.get(patch.j) ?? new Map<number, Patch>()).set(patch.i, patch))
      step.created.push(patch)
    }
    this.patchCount += missing.length
    while (step.points < stroke.path.length) this.sculpt(stroke, segmentTo(stroke, step.points++))
    while (this.remembered > UNDO_PATCHES && history.length > 1) this.remembered -= history.shift()!.before.length
  }

  delete(entry: Entry): boolean {
    if (this.history.at(-1)?.entry !== entry) return false
    const { before, created } = this.history.pop()!
    this.drafts.clear()
    this.changed.clear()
    for (const [patch, record] of before) this.setRecord(patch, record)
    for (const { i, j } of created) this.rows.get(j)!.delete(i)
    this.remembered -= before.length
    this.patchCount -= created.length
    this.lastPatch = undefined
    return true
  }

  freeze(assets: Assets): AssetId | undefined {
    this.writeRecords()
    return this.tree.freeze(assets)
  }

  /** The patches that the path needs from this point on and that do not exist yet, or why there is no room for them. */
  private missingPatches(stroke: StrokeEdit, first: number): Patch[] | string {
    const { lattice } = this.ground
    const problem = strokeSizeProblem(stroke, lattice)
    if (problem) return problem
    const missing = new Map<string, Patch>()
    for (let point = first; point < stroke.path.length; point++) {
      for (const [j, [firstI, lastI]] of patchRows(segmentTo(stroke, point), lattice)) {
        const known = this.rows.get(j)
        for (let i = firstI; i <= lastI; i++) if (!known?.has(i)) missing.set(`${i},${j}`, { i, j, record: undefined })
        if (this.patchCount + missing.size > MAX_PATCHES) return TOO_MANY_PATCHES
      }
    }
    return [...missing.values()]
  }

  private writeRecords(): void {
    for (const patch of this.changed) {
      const { offsets } = this.drafts.get(patch)!
      const region = patchRegion(this.ground.lattice, patch.i, patch.j)
      this.setRecord(patch, offsets.some(Boolean) ? createRecord(region, offsets) : undefined)
    }
    this.changed.clear()
  }

  private setRecord(patch: Patch, record: EditRecord | undefined): void {
    if (patch.record) this.tree.delete(patch.record)
    if (record) this.tree.add(record)
    patch.record = record
  }

  private sculpt(stroke: StrokeEdit, segment: EditRecord): void {
    const { lattice } = this.ground
    const site = new Site()
    const covers = stroke.isContained ? this.footprintOf(segment) : () => true
    forEachRow(segment, lattice, (j, firstI, lastI) => {
      site.z = lattice.originZ + j * lattice.cellZ
      for (let i = firstI; i <= lastI; i++) {
        site.x = lattice.originX + i * lattice.cellX
        const weight = weightAt(segment, site, 0)
        if (weight === 0) continue
        const patch = this.find(i, j)!
        const { before, offsets, weights } = this.drafts.get(patch) ?? this.beginDraft(patch)
        const at = indexInPatch(i, j)
        if (weight <= weights[at]) continue
        weights[at] = weight
        offsets[at] = (before?.[Head.length + at] ?? 0) + weight * this.fullRise(stroke, i, j, covers)
        this.changed.add(patch)
      }
    })
  }

  /** Tells whether a vertex lies under the segment or on its very rim. */
  private footprintOf(segment: EditRecord): (i: number, j: number) => boolean {
    const { originX, originZ, cellX, cellZ } = this.ground.lattice
    const solid = segment.slice()
    solid[Segment.from + 3] = solid[Segment.to + 3] = 1
    solid[Segment.radius] *= 1 + 1e-12
    solid[Segment.softness] = 0
    const site = new Site()
    return (i, j) => {
      site.x = originX + i * cellX
      site.z = originZ + j * cellZ
      return weightAt(solid, site, 0) > 0
    }
  }

  /** Metres by which the stroke moves a vertex at a weight of 1. Smoothing reads only the vertices that it `covers`. */
  private fullRise(stroke: StrokeEdit, i: number, j: number, covers: (i: number, j: number) => boolean): number {
    const { mode, amount, level, radius } = stroke
    if (mode === 'raise') return amount!
    if (mode === 'lower') return -amount!
    const height = this.heightBefore(i, j)
    if (mode === 'flatten') return level! - height
    const { cellX, cellZ, cellsX, cellsZ } = this.ground.lattice
    // Two rings, so that a wide brush evens out knolls as well as single vertices. They stay symmetric at the edge of
    // the ground and of the brush, so that a plane is left as it is.
    const roomI = cellsX === null ? Infinity : Math.min(i, cellsX - i)
    const roomJ = cellsZ === null ? Infinity : Math.min(j, cellsZ - j)
    let sum = 0
    for (const reach of [0, radius / 4]) {
      const stepI = Math.min(roomI, Math.max(1, Math.round(reach / cellX)))
      const stepJ = Math.min(roomJ, Math.max(1, Math.round(reach / cellZ)))
      for (let v = -1; v <= 1; v++) {
        for (let u = -1; u <= 1; u++) {
          if (covers(i + u * stepI, j + v * stepJ) && covers(i - u * stepI, j - v * stepJ))
            sum += this.heightBefore(i + u * stepI, j + v * stepJ) - height
        }
      }
    }
    return sum / 18
  }

  private heightBefore(i: number, j: number): number {
    const patch = this.find(i, j)
    const record = patch && (this.drafts.has(patch) ? this.drafts.get(patch)!.before : patch.record)
    return this.ground.sample(i, j) + (record?.[Head.length + indexInPatch(i, j)] ?? 0)
  }

  private find(i: number, j: number): Patch | undefined {
    const patchI = Math.floor(i / PATCH)
    const patchJ = Math.floor(j / PATCH)
    if (this.lastPatch?.i !== patchI || this.lastPatch.j !== patchJ) this.lastPatch = this.rows.get(patchJ)?.get(patchI)
    return this.lastPatch
  }

  private beginDraft(patch: Patch): Draft {
    const before = patch.record
    const draft = { before, offsets: before?.slice(Head.length) ?? ZEROS.slice(), weights: ZEROS.slice() }
    this.drafts.set(patch, draft)
    this.history.at(-1)!.before.push([patch, before])
    this.remembered++
    return draft
  }
}
