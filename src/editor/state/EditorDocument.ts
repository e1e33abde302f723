import { EMPTY_DRAFT, isEmptyDraft, type Draft } from './Draft'
import { NO_STROKES, type Strokes } from './LocalEdits'

/** All that the user has changed in the editor: the settings and the strokes. It is never mutated. */
export interface EditorDocument {
  draft: Draft
  strokes: Strokes
}

export const EMPTY_DOCUMENT: EditorDocument = { draft: EMPTY_DRAFT, strokes: NO_STROKES }

export const isEmptyDocument = ({ draft, strokes }: EditorDocument) =>
  isEmptyDraft(draft) && strokes.changes.length === 0 && !strokes.replaces
