import * as v from 'valibot'
import { validateLandscape } from '../../core/description/landscapeSchema'
import { bytesAtHand, decodeEdits, encodeEdits, toDataUrl } from '../../core/edits/editsFile'
import type { Work } from './Work'

/** One sitting's work in the storage. It has no `work` if it is damaged, or of a newer release. */
export interface Shelved {
  slot: string
  text: string
  savedAt: number
  /** The stamp of the terrain that it was made on. */
  terrain?: number
  work?: Work
}

const target = { kind: v.picklist(['wind', 'layer', 'plant']), name: v.string() }
const name = v.optional(v.string())
const props = v.optional(v.looseObject({}))
const recordSchema = v.object({
  version: v.literal(1),
  savedAt: v.number(),
  terrain: v.number(),
  edits: v.string(),
  replaces: v.boolean(),
  draft: v.object({
    imported: props,
    added: v.array(v.object({ ...target, layer: name, above: name, copyOf: name, props })),
    removed: v.array(v.object(target)),
    changes: v.array(v.object({ ...target, prop: v.string(), value: v.optional(v.unknown()), original: v.number() })),
  }),
})

function parse(slot: string, text: string): Shelved {
  try {
    const { savedAt, terrain, draft, edits, replaces } = v.parse(recordSchema, JSON.parse(text))
    validateLandscape(draft.imported ?? {})
    const strokes = { changes: decodeEdits(bytesAtHand(edits)!), replaces }
    return { slot, text, savedAt, terrain, work: { draft, strokes } }
  } catch {
    return { slot, text, savedAt: 0 }
  }
}

/** JSON has no infinity, and an open-ended rule needs one. */
const finite = (_key: string, value: unknown) =>
  value === Infinity || value === -Infinity ? Math.sign(value) * Number.MAX_VALUE : value

/** The work under one key of `localStorage`. Each sitting has its own slot, so none overwrites another's. */
export class Shelf {
  private readonly prefix: string
  private own: Pick<Shelved, 'slot' | 'text'> | undefined

  constructor(key: string) {
    this.prefix = `sward-editor:${JSON.stringify(key)}:`
  }

  /** The newest first. Blocked storage has none. */
  others(): Shelved[] {
    try {
      return Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index)!)
        .filter((slot) => slot.startsWith(this.prefix) && slot !== this.own?.slot)
        .map((slot) => parse(slot, localStorage.getItem(slot)!))
        .sort((a, b) => b.savedAt - a.savedAt)
    } catch {
      return []
    }
  }

  /** Goes on in this slot or, without one, leaves the present slot as it is. */
  adopt(shelved: Shelved | undefined): void {
    this.own = shelved
  }

  /** Throws if the storage is full or blocked, and then keeps what was saved last. */
  save({ draft, strokes: { changes, replaces } }: Work, terrain: number): void {
    const edits = toDataUrl(encodeEdits([...changes]))
    const text = JSON.stringify({ version: 1, savedAt: Date.now(), terrain, draft, edits, replaces }, finite)
    const slot = this.untouchedSlot() ?? this.prefix + Math.random().toString(36).slice(2)
    localStorage.setItem(slot, text)
    this.own = { slot, text }
  }

  clear(): void {
    const slot = this.untouchedSlot()
    if (slot) localStorage.removeItem(slot)
    this.own = undefined
  }

  discard({ slot }: Shelved): void {
    localStorage.removeItem(slot)
  }

  /** Another tab may have taken up the same work. */
  private untouchedSlot(): string | undefined {
    return this.own && localStorage.getItem(this.own.slot) === this.own.text ? this.own.slot : undefined
  }
}
