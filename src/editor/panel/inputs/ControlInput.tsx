import { Components } from 'leva/plugin'
import type { MouseEvent } from 'react'
import type { Control, ControlOf } from '../controls'
import { ColorInput } from './ColorInput'
import type { InputProps } from './InputProps'
import { NumberInput } from './NumberInput'
import { TextBox } from './TextBox'
import { styled } from './styled'

const { Row, Label, Select, Boolean: Checkbox } = Components

const Note = styled('div', { whiteSpace: 'pre-wrap' })
const Button = styled('button', {
  $reset: '',
  minHeight: '$rowHeight',
  borderRadius: '$sm',
  overflowWrap: 'anywhere',
  backgroundColor: '$elevation1',
  color: '$highlight1',
  '&:not(:disabled)': {
    color: '$highlight3',
    backgroundColor: '$accent2',
    cursor: 'pointer',
    $hover: '$accent3',
    $active: '$accent3 $accent1',
    $focus: '$highlight3',
  },
})

/** The id of the button that each editor's user pressed last. */
const lastPressed = new WeakMap<object, string>()

function ButtonRow({ id, control, editor }: InputProps<ControlOf<'button'>>) {
  function onClick({ detail: clicksInARow }: MouseEvent) {
    // The first click of a double click can put another part, or another button, under the pointer.
    if (clicksInARow > 1 && !(control.repeats && lastPressed.get(editor) === id)) return
    lastPressed.set(editor, id)
    editor.beginInput(id)
    control.press()
  }
  return (
    <Row>
      <Button id={id} type="button" disabled={control.disabled} onClick={onClick}>
        {control.label ?? control.key}
      </Button>
    </Row>
  )
}

function ValueInput({ id, control, editor }: InputProps<Exclude<Control, { type: 'button' }>>) {
  const asInput =
    <Value,>(set: (value: Value) => unknown) =>
    (value: Value) => {
      editor.beginInput(id)
      set(value)
    }
  switch (control.type) {
    case 'number':
      return <NumberInput id={id} control={control} editor={editor} />
    case 'color':
      return <ColorInput id={id} control={control} editor={editor} />
    case 'choice': {
      const { value, options } = control
      const list = { value, displayValue: options.indexOf(value), settings: { keys: options, values: options } }
      return <Select id={id} {...list} onUpdate={asInput(control.set)} />
    }
    case 'flag':
      return <Checkbox id={id} value={control.value} onUpdate={asInput(control.set)} />
    case 'text':
      return <TextBox id={id} text={control.value} onCommit={asInput(control.set)} />
    case 'note':
      return <Note>{control.value}</Note>
  }
}

/** Draws a control in leva's look. The inputs keep no value of their own, so each shows the one in force. */
export function ControlInput({ control, ...props }: InputProps) {
  if (control.type === 'button') return <ButtonRow {...props} control={control} />
  return (
    <Row input>
      <Label>{control.label ?? control.key}</Label>
      <ValueInput {...props} control={control} />
    </Row>
  )
}
