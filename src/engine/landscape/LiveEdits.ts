import { createStore } from 'zustand/vanilla'
import { snapshot } from '../../core/description/snapshot'
import type { FileSource } from '../../core/description/types'
import { Edits } from '../../core/edits/Edits'
import { inlineBytes } from '../../core/edits/editsFile'
import type { Change, Edit, StrokeEdit } from '../../core/edits/editTypes'
import type { Planned } from '../../core/plan/Plan'
import { sameData } from '../../core/sameData'
import { readSource } from '../../formats/readSource'
import type { LandscapeEvents } from './LandscapeEvents'
import { RecentSaves } from './RecentSaves'

/** A terrain's edits: those in the file that its `edits` prop names, and all that were made since it was loaded. */
export class LiveEdits extends Edits {
  isLoading = false
  /** True while a file loads that will replace the edits. It stays false if that file may be an autosave of them. */
  isOutdated = false
  /** Counts the files that have finished loading, so that components which asked for heights can ask again. */
  readonly arrivals = createStore(() => 0)
  private source: FileSource | undefined
  /** The URL or the bytes that were loaded last. */
  private loaded: string | Uint8Array | undefined
  /** Edits that `applyEdit` received while a file was loading. They are applied again on top of that file. */
  private readonly queuedEdits: Edit[] = []
  private readonly saves = new RecentSaves()
  /**
   * The latest save and its changes. The same changes give other bytes after a change of props, so bytes alone cannot
   * show that a file is current.
   */
  private lastSave: { bytes: Uint8Array; changes: Change[] } | undefined

  constructor(private readonly events: LandscapeEvents) {
    super()
    this.onChange(events.onChange)
  }

  setSource(source: FileSource | undefined): void {
    if (sameData(source, this.source)) return
    const bytes = source === undefined ? undefined : inlineBytes(source)
    if (bytes || source === undefined) this.adopt(bytes, bytes)
    else {
      this.isLoading = true
      this.isOutdated ||= !this.saves.isAutosaveDue
      readSource(source, 'edits')
        .then((file) => {
          if (this.source !== source) return
          this.adopt(file, source instanceof Blob ? file : String(source))
          this.arrivals.setState((count) => count + 1)
        })
        .catch((error) => this.source === source && this.events.onError(error))
    }
    this.source = source
  }

  override save(base?: Planned): Uint8Array {
    const bytes = super.save(base)
    this.saves.add(bytes, this.editListeners.isCalling)
    if (this.open.length > 0) this.saves.noteDrawing()
    this.lastSave = { bytes: bytes.slice(), changes: this.changes }
    return bytes
  }

  override draw(stroke: StrokeEdit): void {
    this.saves.noteDrawing()
    super.draw(stroke)
  }

  override applyEdit(edit: Edit): void {
    super.applyEdit(edit)
    if (this.isLoading) this.queuedEdits.push(snapshot(edit))
  }

  private adopt(bytes: Uint8Array | undefined, identity: string | Uint8Array | undefined): void {
    const isKnown = (bytes && this.isOwn(bytes)) || sameData(identity, this.loaded)
    if (!isKnown) {
      this.load(bytes)
      this.saves.clear()
      for (const edit of this.queuedEdits) super.applyEdit(edit)
    }
    this.queuedEdits.length = 0
    this.loaded = identity
    this.isLoading = this.isOutdated = false
    this.events.onChange()
  }

  /**
   * Whether the file is one that this terrain saved. Passing such a file back as `edits` must not erase later edits.
   */
  private isOwn(bytes: Uint8Array): boolean {
    const isCurrent = sameData(this.lastSave, { bytes: new Uint8Array(bytes), changes: this.changes })
    return this.saves.receive(bytes, isCurrent) || isCurrent || sameData(new Uint8Array(bytes), super.save())
  }
}
