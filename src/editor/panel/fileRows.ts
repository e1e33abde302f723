import { download, pickFile } from '../files/dialogs'
import { exportJson, exportJsx, type Exported } from '../files/exporting'
import type { SceneParts } from '../files/toJsx'
import { importEdits, importLandscape } from '../files/importing'
import { messageOf, type Editor } from '../state/Editor'
import { button, type Rows } from './controls'

/** A button that shows `failure`, and the reason, if its work throws. */
export function fileAction(editor: Editor, label: string, failure: string, run: () => unknown) {
  return button(label, async () => {
    try {
      await run()
    } catch (error) {
      editor.reply(`${failure}: ${messageOf(error)}`)
    }
  })
}

export function fileRows(editor: Editor, sceneParts?: SceneParts): Rows {
  const { terrain } = editor
  const action = fileAction.bind(null, editor)
  const save = (name: string, { text, caveat }: Exported) => {
    download(name, text)
    editor.reply(caveat)
  }
  const open = (read: typeof importEdits) => async () => {
    const file = await pickFile()
    if (file) await read(editor, file)
  }
  return [
    action('export JSON', 'Not exported', () => save('landscape.json', exportJson(terrain))),
    action('export JSX', 'Not exported', () => save('landscape.jsx', exportJsx(terrain, sceneParts))),
    action('copy JSX', 'Not copied, so use "export JSX"', async () => {
      const { text, caveat = '' } = exportJsx(terrain, sceneParts)
      await navigator.clipboard.writeText(text)
      editor.reply(`Copied. ${caveat}`)
    }),
    action('export edits', 'Not exported', () => download('landscape.swed', terrain.handle.saveEdits())),
    action('import JSON', 'Not imported', open(importLandscape)),
    action('import edits', 'Not imported', open(importEdits)),
  ]
}
