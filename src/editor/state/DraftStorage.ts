import * as v from 'valibot'
import { validateLandscape } from '../../core/description/landscapeSchema'
import { inlineBytes, decodeEdits, encodeEdits, toDataUrl } from '../../core/edits/editsFile'
import type { EditorDocument } from './EditorDocument'

export interface StorageItem {
  key: string
  text: string
}

/** A saved document. It has no `document` if it is damaged, or if a newer release saved it. */
export interface SavedDraft extends StorageItem {
  savedAt: number
  /** The fingerprint of the terrain that it was made on. */
  terrain?: number
  document?: EditorDocument
}

const target = { kind: v.picklist(['wind', 'daylight', 'season', 'water', 'layer', 'plant']), name: v.string() }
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

function parse(key: string, text: string): SavedDraft {
  try {
    const { savedAt, terrain, draft, edits, replaces } = v.parse(recordSchema, JSON.parse(text))
    validateLandscape(draft.imported ?? {})
    const strokes = { changes: decodeEdits(inlineBytes(edits)!), replaces }
    return { key, text, savedAt, terrain, document: { draft, strokes } }
  } catch {
    return { key, text, savedAt: 0 }
  }
}

/** JSON has no infinity, and an open-ended rule needs one. */
const finite = (_key: string, value: unknown) =>
  value === Infinity || value === -Infinity ? Math.sign(value) * Number.MAX_VALUE : value

const withDate = (text: string, savedAt: number) => text.replace(/"savedAt":\d+/, `"savedAt":${savedAt}`)

/**
 * The documents that are saved in `localStorage` under one name, each in an item of its own. Two tabs share an item only
 * while they show the same document. When one of them changes or deletes it, the other writes its own to a new item.
 * The methods that write throw if the storage is full or blocked, and leave what was saved last.
 */
export class DraftStorage {
  /** The item that holds the document on screen, as this tab last read or wrote it. */
  current: StorageItem | undefined
  private readonly prefix: string

  constructor(name: string) {
    this.prefix = `sward-editor:${JSON.stringify(name)}:`
  }

  /** The documents that differ from the current one, newest first. Blocked storage has none. */
  others(): SavedDraft[] {
    try {
      return Array.from({ length: localStorage.length }, (_, index) => localStorage.key(index)!)
        .filter((key) => key.startsWith(this.prefix) && !this.holdsCurrent(key))
        .map((key) => parse(key, localStorage.getItem(key)!))
        .sort((a, b) => b.savedAt - a.savedAt)
    } catch {
      return []
    }
  }

  /** Whether a `storage` event can concern these documents. Its key is null when all of the storage was cleared. */
  isAffectedBy({ key }: StorageEvent): boolean {
    return key === null || key.startsWith(this.prefix)
  }

  save({ draft, strokes: { changes, replaces } }: EditorDocument, terrain: number): void {
    const edits = toDataUrl(encodeEdits([...changes]))
    this.write(JSON.stringify({ version: 1, savedAt: Date.now(), terrain, draft, edits, replaces }, finite))
  }

  /** Writes the current document again if another tab has changed or deleted its item. */
  repair(): void {
    if (this.current && !this.intactKey()) this.write(this.current.text)
  }

  /** Makes the current document the newest, which is the one that the next page load restores. */
  touch(): void {
    if (this.current) this.write(withDate(this.current.text, Date.now()))
  }

  clear(): void {
    const key = this.intactKey()
    if (key) localStorage.removeItem(key)
    this.current = undefined
  }

  delete({ key }: StorageItem): void {
    localStorage.removeItem(key)
  }

  undelete({ key, text }: StorageItem): void {
    localStorage.setItem(key, text)
  }

  private write(text: string): void {
    const key = this.intactKey() ?? this.prefix + Math.random().toString(36).slice(2)
    localStorage.setItem(key, text)
    this.current = { key, text }
  }

  private holdsCurrent(key: string): boolean {
    return !!this.current && withDate(localStorage.getItem(key) ?? '', 0) === withDate(this.current.text, 0)
  }

  private intactKey(): string | undefined {
    return this.current && this.holdsCurrent(this.current.key) ? this.current.key : undefined
  }
}
