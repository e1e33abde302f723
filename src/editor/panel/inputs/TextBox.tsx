import { useState, type KeyboardEvent } from 'react'
import { styled } from './styled'

const Input = styled('input', {
  $reset: '',
  boxSizing: 'border-box',
  width: '100%',
  minWidth: 0,
  height: '$rowHeight',
  padding: '0 $sm',
  borderRadius: '$sm',
  backgroundColor: '$elevation3',
  $hover: '',
  $focus: '',
})

interface TextBoxProps {
  id: string
  /** The value in force, which the box shows whenever the user is not typing. */
  text: string
  onCommit(text: string): void
  /** Called with 1 and −1 for the up and down arrow keys. */
  onStep?(direction: number): void
}

/** Enter or leaving the box commits what was typed, and Escape drops it. */
export function TextBox({ id, text, onCommit, onStep }: TextBoxProps) {
  const [typed, setTyped] = useState<string>()
  function commit() {
    setTyped(undefined)
    if (typed !== undefined && typed !== text) onCommit(typed)
  }
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === 'Enter') commit()
    if (event.key === 'Escape') setTyped(undefined)
    if (!onStep || (event.key !== 'ArrowUp' && event.key !== 'ArrowDown')) return
    event.preventDefault()
    setTyped(undefined)
    onStep(event.key === 'ArrowUp' ? 1 : -1)
  }
  return (
    <Input
      id={id}
      type="text"
      autoComplete="off"
      spellCheck={false}
      value={typed ?? text}
      data-committed={typed === undefined || undefined}
      onChange={({ target }) => setTyped(target.value)}
      onBlur={commit}
      onKeyDown={onKeyDown}
    />
  )
}
