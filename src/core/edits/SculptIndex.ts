import type { Heightfield } from '../ground/Heightfield'
import type { AssetId, Assets, Lattice } from '../plan/Plan'
import { saturate } from '../scalar'
import { Site } from '../Site'
import type { EditIndex, Entry } from './EditIndex'
import type { StrokeEdit } from './editTypes'
import { indexInPatch, PATCH, patchRegion } from './patches'
import { segmentTo } from './recordIndexes'
import { createRecord, RecordTree, type EditRecord } from './RecordTree'
import { Segment, weightAt } from './segments'

/** Vertices that one stroke may move, and times that its segments may pass over one. */
const MAX_VERTICES = 4_300_000
const MAX_VISITS = 100_000_000
/** Patches kept as they were before the latest strokes. An undo beyond them replays the strokes that remain. */
const UNDO_PATCHES = 50_000

interface Patch {
  i: number
  j: number
  offsets: number[]
  record?: EditRecord
  /** The latest stroke that reached it, the offsets before that stroke, and its weights so far. */
  stroke?: Entry
  before: number[]
  weights: number[]
}

const UNTOUCHED = Array<number>(PATCH * PATCH).fill(0)

/** Why a stroke is too large to sculpt, if it is. */
export function sculptProblem({ path, radius }: StrokeEdit, { cellX, cellZ, cellsX, cellsZ }: Lattice): string | void {
  const all = cellsX === null ? Infinity : (cellsX + 1) * (cellsZ! + 1)
  const side = 2 * radius + Math.max(cellX, cellZ)
  const dab = (side * side) / (cellX * cellZ)
  let swept = 0
  for (let index = 1; index < path.length; index++) {
    const x = path[index][0] - path[index - 1][0]
    const z = path[index].at(-1)! - path[index - 1].at(-1)!
    swept += (side * Math.sqrt(x * x + z * z)) / (cellX * cellZ)
  }
  if (Math.min(all, dab + swept) > MAX_VERTICES || Math.min(all * path.length, dab * path.length + swept) > MAX_VISITS)
    return `a stroke of radius ${radius} m would sculpt too much ground at once, about 4 million vertices at most`
}

/** The metres by which each vertex is sculpted, in small patches. */
export class SculptIndex implements EditIndex {
  private readonly tree = new RecordTree()
  private readonly rows = new Map<number, Map<number, Patch>>()
  private readonly changed = new Set<Patch>()
  private readonly history: { entry: Entry; steps: number; before: [Patch, number[]][] }[] = []
  private remembered = 0
  private lastPatch: Patch | undefined

  /** `ground` has no edits and no levelled areas. */
  constructor(private readonly ground: Heightfield) {}

  add(entry: Entry): string | void {
    const stroke = entry.change as StrokeEdit
    const problem = sculptProblem(stroke, this.ground.lattice)
    if (problem) return problem
    const { history } = this
    if (history.at(-1)?.entry !== entry) history.push({ entry, steps: 0, before: [] })
    const own = history.at(-1)!
    while (own.steps < stroke.path.length) this.sculpt(entry, segmentTo(stroke, own.steps++))
    while (this.remembered > UNDO_PATCHES && history.length > 1) this.remembered -= history.shift()!.before.length
  }

  delete(entry: Entry): boolean {
    if (this.history.at(-1)?.entry !== entry) return false
    for (const [patch, offsets] of this.history.pop()!.before) {
      patch.offsets = offsets
      patch.stroke = undefined
      this.changed.add(patch)
      this.remembered--
    }
    return true
  }

  freeze(assets: Assets): AssetId | undefined {
    for (const patch of this.changed) {
      if (patch.record) this.tree.delete(patch.record)
      patch.record = patch.offsets.some(Boolean)
        ? createRecord(patchRegion(this.ground.lattice, patch.i, patch.j), patch.offsets)
        : undefined
      if (patch.record) this.tree.add(patch.record)
    }
    this.changed.clear()
    return this.tree.freeze(assets)
  }

  private sculpt(entry: Entry, segment: EditRecord): void {
    const stroke = entry.change as StrokeEdit
    const { radius } = stroke
    const { originX, originZ, cellX, cellZ, cellsX, cellsZ } = this.ground.lattice
    const [fromX, , fromZ, , toX, , toZ] = segment.slice(Segment.from)
    const first = cellsX === null ? -Infinity : 0
    const site = new Site()
    const lastJ = Math.min(cellsZ ?? Infinity, (Math.max(fromZ, toZ) + radius - originZ) / cellZ)
    for (let j = Math.max(first, Math.ceil((Math.min(fromZ, toZ) - radius - originZ) / cellZ)); j <= lastJ; j++) {
      site.z = originZ + j * cellZ
      // Only the part of the segment within one radius of this row can reach it.
      const xAt = (z: number) => fromX + (toX - fromX) * saturate((z - fromZ) / (toZ - fromZ))
      const [a, b] = toZ === fromZ ? [fromX, toX] : [xAt(site.z - radius), xAt(site.z + radius)]
      const lastI = Math.min(cellsX ?? Infinity, (Math.max(a, b) + radius - originX) / cellX)
      for (let i = Math.max(first, Math.ceil((Math.min(a, b) - radius - originX) / cellX)); i <= lastI; i++) {
        site.x = originX + i * cellX
        const weight = weightAt(segment, site, 0)
        if (weight === 0) continue
        const patch = this.open(entry, i, j)
        const at = indexInPatch(i, j)
        if (weight <= patch.weights[at]) continue
        patch.weights[at] = weight
        patch.offsets[at] = patch.before[at] + weight * this.fullRise(entry, i, j)
        this.changed.add(patch)
      }
    }
  }

  /** Metres by which the stroke moves a vertex at a weight of 1. */
  private fullRise(entry: Entry, i: number, j: number): number {
    const { mode, amount, level, radius } = entry.change as StrokeEdit
    if (mode === 'raise') return amount!
    if (mode === 'lower') return -amount!
    const height = this.heightBefore(entry, i, j)
    if (mode === 'flatten') return level! - height
    const { cellX, cellZ, cellsX, cellsZ } = this.ground.lattice
    // Two rings, so that a wide brush evens out knolls as well as single vertices. They stay symmetric at the ground's
    // edge, so that a plane is left as it is.
    const roomI = cellsX === null ? Infinity : Math.min(i, cellsX - i)
    const roomJ = cellsZ === null ? Infinity : Math.min(j, cellsZ - j)
    let sum = 0
    for (const reach of [0, radius / 4]) {
      const stepI = Math.min(roomI, Math.max(1, Math.round(reach / cellX)))
      const stepJ = Math.min(roomJ, Math.max(1, Math.round(reach / cellZ)))
      for (let v = -1; v <= 1; v++)
        for (let u = -1; u <= 1; u++) sum += this.heightBefore(entry, i + u * stepI, j + v * stepJ) - height
    }
    return sum / 18
  }

  private heightBefore(entry: Entry, i: number, j: number): number {
    const patch = this.find(i, j)
    const offsets = !patch ? UNTOUCHED : patch.stroke === entry ? patch.before : patch.offsets
    return this.ground.sample(i, j) + offsets[indexInPatch(i, j)]
  }

  private find(i: number, j: number): Patch | undefined {
    const patchI = Math.floor(i / PATCH)
    const patchJ = Math.floor(j / PATCH)
    if (this.lastPatch?.i !== patchI || this.lastPatch.j !== patchJ) this.lastPatch = this.rows.get(patchJ)?.get(patchI)
    return this.lastPatch
  }

  /** The vertex's patch, ready for the stroke to write to. */
  private open(entry: Entry, i: number, j: number): Patch {
    let patch = this.find(i, j)
    if (!patch) {
      patch = {
        i: Math.floor(i / PATCH),
        j: Math.floor(j / PATCH),
        offsets: UNTOUCHED,
        record: undefined,
        stroke: undefined,
        before: UNTOUCHED,
        weights: UNTOUCHED,
      }
      this.rows.set(patch.j, (this.rows.get(patch.j) ?? new Map<number, Patch>()).set(patch.i, patch))
    }
    if (patch.stroke === entry) return patch
    this.history.at(-1)!.before.push([patch, patch.offsets])
    this.remembered++
    patch.stroke = entry
    patch.before = patch.offsets
    patch.offsets = patch.offsets.slice()
    patch.weights = UNTOUCHED.slice()
    return patch
  }
}
