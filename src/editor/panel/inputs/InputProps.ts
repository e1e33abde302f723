import type { Editor } from '../../state/Editor'
import type { Control } from '../controls'

export interface InputProps<Shown = Control> {
  /** The row's path in leva, which is also the id of its element. */
  id: string
  control: Shown
  editor: Editor
}
