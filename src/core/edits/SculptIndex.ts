import type { Heightfield } from '../ground/Heightfield'
import type { AssetId, Assets } from '../plan/Plan'
import { Site } from '../Site'
import type { EditIndex, Entry } from './EditIndex'
import type { StrokeEdit } from './editTypes'
import { indexInPatch, PATCH, patchRegion } from './patches'
import { Header } from './Records'
import { createRecord, RecordTree, type EditRecord } from './RecordTree'
import { forEachRow, MAX_PATCHES, patchRows, strokeSizeProblem, TOO_MANY_PATCHES } from './sculptExtent'
import { Segment, weightAt } from './segments'
import { segmentTo } from './segmentTo'

/** This many old patches are kept for quick undo. Undoing further back replays all the remaining strokes. */
const UNDO_PATCHES = 25_000
/**
 * A segment can change smoothing this many radii away, since an average reads vertices up to 0.71 radii from its own.
 */
const SMOOTHING_REACH = 1.75

interface Patch {
  i: number
  j: number
  /** A stroke replaces the record and never mutates it. It is undefined while none of the vertices has moved. */
  record: EditRecord | undefined
  /** Undefined unless the latest stroke has reached the patch. */
  draft: Draft | undefined
}

/** What the latest stroke has done to a patch so far. */
interface Draft {
  before: EditRecord | undefined
  offsets: number[]
  weights: number[]
}

/** A stroke that can be undone quickly. */
interface UndoStep {
  entry: Entry
  /** How many points of its path have been sculpted. */
  points: number
  before: [Patch, EditRecord | undefined][]
  created: Patch[]
}

const ZEROS = Array<number>(PATCH * PATCH).fill(0)

/** Replays sculpting strokes, and stores the metres by which they move each vertex, in small square patches. */
export class SculptIndex implements EditIndex {
  private readonly tree = new RecordTree()
  /** Every patch that a stroke may have reached, by j and then by i. */
  private readonly rows = new Map<number, Map<number, Patch>>()
  private patchCount = 0
  /** The patches whose drafts have changed since their records were written. */
  private readonly changed = new Set<Patch>()
  private readonly history: UndoStep[] = []
  private undoPatchCount = 0
  private lastPatch: Patch | undefined

  /** `ground` must have no edits and no levelled areas. */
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
      for (const [patch] of history.at(-1)?.before ?? []) patch.draft = undefined
      history.push({ entry, points: 0, before: [], created: [] })
    }
    const step = history.at(-1)!
    for (const patch of missing) {
      this.rows.set(patch.j, (this.rows.get(patch.j) ?? new Map<number, Patch>()).set(patch.i, patch))
      step.created.push(patch)
    }
    this.patchCount += missing.length
    const { cellX, cellZ } = this.ground.lattice
    // A narrower brush has too few vertices under it to take an average of.
    const isContained = stroke.isContained === true && stroke.radius >= 2 * Math.max(cellX, cellZ)
    const reached = new Set<Patch>()
    while (step.points < stroke.path.length) {
      const segment = segmentTo(stroke, step.points++)
      this.raiseWeights(segment, reached)
      if (isContained) this.addPatchesAround(segment, reached)
    }
    for (const patch of reached) this.sculpt(stroke, patch, isContained)
    while (this.undoPatchCount > UNDO_PATCHES && history.length > 1)
      this.undoPatchCount -= history.shift()!.before.length
  }

  delete(entry: Entry): boolean {
    if (this.history.at(-1)?.entry !== entry) return false
    const { before, created } = this.history.pop()!
    this.changed.clear()
    for (const [patch, record] of before) {
      this.setRecord(patch, record)
      patch.draft = undefined
    }
    for (const { i, j } of created) this.rows.get(j)!.delete(i)
    this.undoPatchCount -= before.length
    this.patchCount -= created.length
    this.lastPatch = undefined
    return true
  }

  pack(assets: Assets): AssetId | undefined {
    this.writeRecords()
    return this.tree.pack(assets)
  }

  /** Returns the new patches that the path needs from the point `first` on, or the reason if they exceed a limit. */
  private missingPatches(stroke: StrokeEdit, first: number): Patch[] | string {
    const { lattice } = this.ground
    const problem = strokeSizeProblem(stroke, lattice)
    if (problem) return problem
    const missing = new Map<string, Patch>()
    for (let point = first; point < stroke.path.length; point++) {
      for (const [j, [firstI, lastI]] of patchRows(segmentTo(stroke, point), lattice)) {
        const known = this.rows.get(j)
        for (let i = firstI; i <= lastI; i++)
          if (!known?.has(i)) missing.set(`${i},${j}`, { i, j, record: undefined, draft: undefined })
        if (this.patchCount + missing.size > MAX_PATCHES) return TOO_MANY_PATCHES
      }
    }
    return [...missing.values()]
  }

  private writeRecords(): void {
    for (const patch of this.changed) {
      const { offsets } = patch.draft!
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

  /** Raises the vertices' weights to the segment's, and adds the patches in which one has risen to `reached`. */
  private raiseWeights(segment: EditRecord, reached: Set<Patch>): void {
    const { lattice } = this.ground
    const site = new Site()
    forEachRow(segment, lattice, (j, firstI, lastI) => {
      site.z = lattice.originZ + j * lattice.cellZ
      for (let i = firstI; i <= lastI; i++) {
        site.x = lattice.originX + i * lattice.cellX
        const weight = weightAt(segment, site, 0)
        if (weight === 0) continue
        const patch = this.find(i, j)!
        const { weights } = patch.draft ?? this.beginDraft(patch)
        const at = indexInPatch(i, j)
        if (weight <= weights[at]) continue
        weights[at] = weight
        reached.add(patch)
      }
    })
  }

  /**
   * Adds to `reached` the stroke's patches whose averages may read a vertex under the segment. It mutates the segment's
   * radius.
   */
  private addPatchesAround(segment: EditRecord, reached: Set<Patch>): void {
    segment[Segment.radius] *= SMOOTHING_REACH
    for (const [j, [firstI, lastI]] of patchRows(segment, this.ground.lattice)) {
      for (let i = firstI; i <= lastI; i++) {
        const patch = this.rows.get(j)?.get(i)
        if (patch?.draft) reached.add(patch)
      }
    }
  }

  private sculpt(stroke: StrokeEdit, patch: Patch, isContained: boolean): void {
    const { before, offsets, weights } = patch.draft!
    for (let at = 0; at < weights.length; at++) {
      if (weights[at] === 0) continue
      const rise = this.fullRise(
        stroke,
        patch.i * PATCH + (at % PATCH),
        patch.j * PATCH + Math.floor(at / PATCH),
        isContained,
      )
      offsets[at] = (before?.[Header.length + at] ?? 0) + weights[at] * rise
    }
    this.changed.add(patch)
  }

  private isUnderStroke(i: number, j: number): boolean {
    return Boolean(this.find(i, j)?.draft?.weights[indexInPatch(i, j)])
  }

  /** Metres by which the stroke moves a vertex at a weight of 1. Contained smoothing reads only the vertices under it. */
  private fullRise(stroke: StrokeEdit, i: number, j: number, isContained: boolean): number {
    const { mode, amount, level, radius } = stroke
    if (mode === 'raise') return amount!
    if (mode === 'lower') return -amount!
    const height = this.heightBefore(i, j)
    if (mode === 'flatten') return level! - height
    const { cellX, cellZ, cellsX, cellsZ } = this.ground.lattice
    // Average two rings of neighbours, so that a wide brush smooths large bumps as well as single vertices. Neighbours
    // are used only in opposite pairs, so a plane stays unchanged even at the edge of the ground or of the brush.
    const roomI = cellsX === null ? Infinity : Math.min(i, cellsX - i)
    const roomJ = cellsZ === null ? Infinity : Math.min(j, cellsZ - j)
    let sum = 0
    for (const reach of [0, radius / 4]) {
      const stepI = Math.min(roomI, Math.max(1, Math.round(reach / cellX)))
      const stepJ = Math.min(roomJ, Math.max(1, Math.round(reach / cellZ)))
      for (let v = -1; v <= 1; v++) {
        for (let u = -1; u <= 1; u++) {
          const offI = u * stepI
          const offJ = v * stepJ
          if (!isContained || (this.isUnderStroke(i + offI, j + offJ) && this.isUnderStroke(i - offI, j - offJ)))
            sum += this.heightBefore(i + offI, j + offJ) - height
        }
      }
    }
    return sum / 18
  }

  private heightBefore(i: number, j: number): number {
    const patch = this.find(i, j)
    const record = patch?.draft ? patch.draft.before : patch?.record
    return this.ground.sample(i, j) + (record?.[Header.length + indexInPatch(i, j)] ?? 0)
  }

  private find(i: number, j: number): Patch | undefined {
    const patchI = Math.floor(i / PATCH)
    const patchJ = Math.floor(j / PATCH)
    if (this.lastPatch?.i !== patchI || this.lastPatch.j !== patchJ) this.lastPatch = this.rows.get(patchJ)?.get(patchI)
    return this.lastPatch
  }

  private beginDraft(patch: Patch): Draft {
    const before = patch.record
    const draft = { before, offsets: before?.slice(Header.length) ?? ZEROS.slice(), weights: ZEROS.slice() }
    patch.draft = draft
    this.history.at(-1)!.before.push([patch, before])
    this.undoPatchCount++
    return draft
  }
}
