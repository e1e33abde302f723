import { download, pickFile } from '../files/dialogs'
import { exportJson, exportJsx, type Exported } from '../files/exporting'
import { importEdits, importLandscape } from '../files/importing'
import { messageOf, type Editor } from '../work/Editor'
import { button, type Rows } from './controls'

export function fileRows(editor: Editor): Rows {
  const { engine } = editor
  const action = (label: string, failure: string, run: () => unknown) =>
    button(label, async () => {
      try {
        await run()
      } catch (error) {
        editor.say(`${failure}: ${messageOf(error)}`)
      }
    })
  const save = (name: string, { text, caveat }: Exported) => {
    download(name, text)
    editor.say(caveat)
  }
  const open = (read: typeof importEdits) => async () => {
    const file = await pickFile()
    if (file) await read(editor, file)
  }
  return [
    action('export JSON', 'Not exported', () => save('landscape.json', exportJson(engine))),
    action('export JSX', 'Not exported', () => save('landscape.jsx', exportJsx(engine))),
    action('copy JSX', 'Not copied, so use "export JSX"', async () => {
      const { text, caveat = '' } = exportJsx(engine)
      await navigator.clipboard.writeText(text)
      editor.say(`Copied. ${caveat}`)
    }),
    action('export edits', 'Not exported', () => download('landscape.swed', engine.handle.saveEdits())),
    action('import JSON', 'Not imported', open(importLandscape)),
    action('import edits', 'Not imported', open(importEdits)),
  ]
}
