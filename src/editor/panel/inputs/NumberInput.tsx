import { useRef, useState } from 'react'
import type { ControlOf, SliderRange } from '../controls'
import { TextBox } from './TextBox'
import type { InputProps } from './InputProps'
import { styled } from './styled'

/** The box is never narrower than a slider's longest value, so that the slider keeps its length during a drag. */
const MIN_CHARACTERS = 6

const Columns = styled('div', { display: 'grid', columnGap: '$colGap', alignItems: 'center' })
const Slider = styled('input', {
  width: '100%',
  height: '100%',
  margin: 0,
  accentColor: '$accent2',
  colorScheme: 'dark',
  cursor: 'pointer',
})

/** Widens a range to hold a value. The default step is a power of ten that gives the slider some hundreds of stops. */
function rangeAround([low, high, ownStep]: SliderRange, value: number): Required<SliderRange> {
  const ends = Math.abs(value) < Number.MAX_VALUE ? [low, high, value] : [low, high]
  const [min, max] = [Math.min(...ends), Math.max(...ends)]
  const step = ownStep ?? Number(`1e${Math.floor(Math.log10((max - min) / 100))}`)
  return [onStep(min, step, Math.floor), onStep(max, step, Math.ceil), step]
}

const withoutFloatError = (value: number) => Number(value.toPrecision(12))
const onStep = (value: number, step: number, round: (steps: number) => number) =>
  withoutFloatError(round(withoutFloatError(value / step)) * step)

/** A slider, and a box that takes any number and is as wide as its digits. */
export function NumberInput({ id, control, editor }: InputProps<ControlOf<'number'>>) {
  const { key, label = key, value, text } = control
  // A range can depend on the value, so it is frozen while the slider is in use. Otherwise it would shift during a
  // drag.
  const [heldRange, holdRange] = useState<SliderRange>()
  const range = rangeAround(heldRange ?? control.range, value)
  const [min, max, step] = range
  const drag = useRef({})
  const startDrag = () => void (drag.current = {})

  function set(next: number, gesture?: object) {
    editor.beginInput(id, gesture)
    control.set(next)
  }
  function commit(typed: string) {
    const next = typed.trim() === '' ? NaN : Number(typed)
    if (!Number.isNaN(next)) return set(next)
    editor.beginInput(id)
    editor.reply(`Not changed: "${typed}" is not a number. Type one such as 0.5.`)
  }
  const boxWidth = `calc(${Math.max(MIN_CHARACTERS, text.length)}ch + 2 * var(--leva-space-sm) + 2px)`
  return (
    <Columns style={{ gridTemplateColumns: `minmax(0, 1fr) ${boxWidth}` }}>
      <Slider
        type="range"
        aria-label={`${label} slider`}
        tabIndex={-1}
        {...{ min, max, step }}
        value={Math.min(Math.max(value, min), max)}
        onPointerDown={startDrag}
        onKeyDown={startDrag}
        onBlur={() => holdRange(undefined)}
        onChange={({ target }) => {
          holdRange(range)
          set(target.valueAsNumber, drag.current)
        }}
      />
      <TextBox
        id={id}
        text={text}
        onCommit={commit}
        onStep={(direction) => set(withoutFloatError(value + direction * step))}
      />
    </Columns>
  )
}
