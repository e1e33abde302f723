import { validate } from '../../core/description/fields'
import { snapshot } from '../../core/description/snapshot'
import type { FileSource } from '../../core/description/types'
import { Edits } from '../../core/edits/Edits'
import { editSchema } from '../../core/edits/editSchema'
import { bytesAtHand } from '../../core/edits/editsFile'
import type { Edit } from '../../core/edits/editTypes'
import { readSource } from '../../formats/readSource'
import { sameData } from '../../core/sameData'
import type { LandscapeEvents } from './LiveLandscape'

/** A terrain's edits: those of its `edits` prop, and all that were made since that last named another file. */
export class LiveEdits extends Edits {
  isLoading = false
  private source: FileSource | undefined
  /** The URL or the bytes that were loaded last. */
  private loaded: string | Uint8Array | undefined
  /** Replays that came before the file that they build on. */
  private readonly early: Edit[] = []

  constructor(private readonly events: LandscapeEvents) {
    super()
    this.onChange(events.onChange)
  }

  setSource(source: FileSource | undefined): void {
    if (sameData(source, this.source)) return
    const bytes = source === undefined ? undefined : bytesAtHand(source)
    if (bytes || source === undefined) this.adopt(bytes, bytes)
    else {
      this.isLoading = true
      readSource(source, 'edits')
        .then((file) => this.source === source && this.adopt(file, source instanceof Blob ? file : String(source)))
        .catch((error) => this.source === source && this.events.onError(error))
    }
    this.source = source
  }

  override applyEdit(edit: Edit): void {
    if (!this.isLoading) return super.applyEdit(edit)
    validate(editSchema, edit, "applyEdit's edit")
    this.early.push(snapshot(edit))
  }

  private adopt(bytes: Uint8Array | undefined, identity: string | Uint8Array | undefined): void {
    // An app that hands back what it has just saved keeps its undo steps.
    const isKnown = sameData(identity, this.loaded) || (bytes && sameData(bytes, this.save()))
    if (!isKnown) this.load(bytes)
    this.loaded = identity
    this.isLoading = false
    for (const edit of this.early.splice(0)) this.applyEdit(edit)
    this.events.onChange()
  }
}
