import { decodeEdits } from '../../core/edits/editsFile'
import { readSource } from '../../formats/readSource'
import { EMPTY_DRAFT, isSceneWide } from '../state/Draft'
import { LANDSCAPE_IMPORT, type Editor } from '../state/Editor'

/** Replaces the landscape and its edits. The wind, the daylight and the season, which the file does not hold, stay. */
export async function importLandscape(editor: Editor, file: Blob): Promise<void> {
  const { readLandscape } = await import('../../formats/landscape/readLandscape')
  const { edits, ...imported } = readLandscape(await readSource(file, 'the landscape'))
  const changes = edits === undefined ? [] : decodeEdits(await readSource(edits, 'edits'))
  const draft = {
    ...EMPTY_DRAFT,
    imported,
    changes: editor.document.draft.changes.filter(({ kind }) => isSceneWide(kind)),
  }
  await editor.overlay.loadHeightmap(draft)
  editor.commit(LANDSCAPE_IMPORT, { draft, strokes: { changes, replaces: true } })
}

export async function importEdits(editor: Editor, file: Blob): Promise<void> {
  const changes = decodeEdits(await readSource(file, 'edits'))
  editor.commit('import of edits', { ...editor.document, strokes: { changes, replaces: true } })
  const unapplied = editor.terrain.handle.unappliedEdits().map(({ count, reason }) => `${count} because ${reason}`)
  if (unapplied.length > 0) editor.reply(`Some edits are kept but do nothing: ${unapplied.join('; ')}.`)
}
