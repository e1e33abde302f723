import type { useCreateStore } from 'leva'
import { createContext, lazy, Suspense } from 'react'
import type { Editor } from '../state/Editor'
import type { Rows } from './controls'

export type LevaStore = ReturnType<typeof useCreateStore>

/** Where a folder is in leva. */
export interface Place {
  path: string
  store: LevaStore | undefined
  order?: number
  collapsed?: boolean
}

export const EditorContext = createContext<Editor>(null!)

// Node cannot resolve 'leva/plugin', which has no entry in an exports map, and a server must be able to import the editor.
const Row = lazy(async () => ({ default: (await import('./Row')).Row }))

/** `subject` names what the rows are about, when that can change. Each subject gets inputs of its own. */
export function Folder({ rows, subject, ...place }: Place & { rows: Rows; subject?: string }) {
  return (
    <Suspense>
      {rows.map(
        // A negative order puts the rows before the folders beside them.
        (control, index) =>
          control && (
            <Row key={control.key} place={place} order={index - rows.length} subject={subject} control={control} />
          ),
      )}
    </Suspense>
  )
}
