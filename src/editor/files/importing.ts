import { decodeEdits } from '../../core/edits/editsFile'
import { readSource } from '../../formats/readSource'
import { EMPTY_DRAFT } from '../work/Draft'
import { LANDSCAPE_IMPORT, type Editor } from '../work/Editor'

/** Replaces the landscape and its edits. The wind, which the file does not hold, stays. */
export async function importLandscape(editor: Editor, file: Blob): Promise<void> {
  const { readLandscape } = await import('../../formats/landscape/readLandscape')
  const { edits, ...imported } = readLandscape(await readSource(file, 'the landscape'))
  const changes = edits === undefined ? [] : decodeEdits(await readSource(edits, 'edits'))
  const draft = { ...EMPTY_DRAFT, imported, changes: editor.work.draft.changes.filter(({ kind }) => kind === 'wind') }
  await editor.loadGround(draft)
  editor.put({ draft, strokes: { changes, replaces: true } }, LANDSCAPE_IMPORT)
}

export async function importEdits(editor: Editor, file: Blob): Promise<void> {
  const changes = decodeEdits(await readSource(file, 'edits'))
  editor.put({ ...editor.work, strokes: { changes, replaces: true } }, 'import of edits')
  const idle = editor.engine.handle.unappliedEdits().map(({ count, reason }) => `${count} because ${reason}`)
  if (idle.length > 0) editor.say(`Some edits are kept but do nothing: ${idle.join('; ')}.`)
}
