import { useRef } from 'react'
import type { ControlOf } from '../controls'
import type { InputProps } from './InputProps'
import { TextBox } from './TextBox'
import { styled } from './styled'

const Columns = styled('div', { display: 'grid', gridTemplateColumns: '$sizes$rowHeight 1fr', columnGap: '$colGap' })
const Swatch = styled('input', {
  $reset: '',
  width: '$rowHeight',
  height: '$rowHeight',
  padding: 0,
  cursor: 'pointer',
  '&::-webkit-color-swatch-wrapper': { padding: 0 },
})

/** The browser's colour picker, and a box for a colour's name or code. All picks in one opening are one undo step. */
export function ColorInput({ id, control, editor }: InputProps<ControlOf<'color'>>) {
  const { key, label = key } = control
  const picking = useRef({})
  function set(next: string, gesture?: object) {
    editor.beginInput(id, gesture)
    control.set(next)
  }
  return (
    <Columns>
      <Swatch
        type="color"
        aria-label={`${label} picker`}
        value={control.value}
        onClick={() => (picking.current = {})}
        onChange={({ target }) => set(target.value, picking.current)}
      />
      <TextBox id={id} text={control.text} onCommit={(typed) => set(typed.trim())} />
    </Columns>
  )
}
