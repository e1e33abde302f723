import { EMPTY_DRAFT, isEmptyDraft, type Draft } from './Draft'
import { NO_STROKES, type Strokes } from './OwnEdits'

/** All that the user has done in the editor. */
export interface Work {
  draft: Draft
  strokes: Strokes
}

export const NO_WORK: Work = { draft: EMPTY_DRAFT, strokes: NO_STROKES }

export const isEmptyWork = ({ draft, strokes }: Work) =>
  isEmptyDraft(draft) && strokes.changes.length === 0 && !strokes.replaces
