import { button, LevaInputs, useControls, type useCreateStore } from 'leva'
import { createContext, Fragment, use, useEffect, useLayoutEffect, useReducer, useRef, useState } from 'react'
import { hashText } from '../../core/hash'
import { note, type Control, type Rows } from './controls'

export type LevaStore = ReturnType<typeof useCreateStore>
type Schema = ReturnType<Extract<Parameters<typeof useControls>[0], (...none: never[]) => unknown>>

/** Where a folder is in leva. */
export interface Place {
  path: string
  store: LevaStore | undefined
  order?: number
  collapsed?: boolean
}

/** A panel can be longer than the screen, so the answer to a row is shown right under it. */
export const Answer = createContext<{ message?: string; askedAt?: string; onAsk(row: string): void }>({ onAsk() {} })

/** A power of ten that gives the slider some hundreds of stops. */
const stepFor = (span: number) => 10 ** Math.floor(Math.log10(span / 100))

function settingsOf(control: Control, [min, max]: number[]): object {
  switch (control.type) {
    case 'number': {
      const { step = stepFor(max - min) } = control
      // Leva would show two decimals at most, and a sparse plant's density as 0.00.
      return { min, max, step, pad: Math.max(0, Math.round(-Math.log10(step))) }
    }
    case 'choice':
      return { options: [...control.options] }
    // Left to guess, leva would take some texts for numbers or colours.
    case 'text':
    case 'note':
      return { type: LevaInputs.STRING, editable: control.type === 'text' }
    case 'button':
      return { disabled: control.disabled }
    default:
      return {}
  }
}

/** Shows a control in leva. It follows the control's value, and reports only what the user does. */
function Row({ place, id, order, control }: { place: Place; id: string; order: number; control: Control }) {
  const { path, store, ...folder } = place
  const { label = control.key } = control
  const value = 'value' in control ? control.value : undefined
  const ownRange = control.type === 'number' ? [control.min, control.max] : [0, 0]
  // The range must hold still under a drag, so it only changes for a value that is outside it.
  const [range, setRange] = useState(ownRange)
  if (typeof value === 'number' && (value > range[1] || value < range[0])) setRange(ownRange)

  const [refusals, refuse] = useReducer((count: number) => count + 1, 0)
  const latest = useRef(control)
  useLayoutEffect(() => {
    latest.current = control
  })
  const { onAsk } = use(Answer)
  const press = () => {
    onAsk(`${path}.${id}`)
    if (latest.current.type === 'button') latest.current.press()
  }
  const onChange = (next: never, _path: string, { initial, fromPanel }: { initial: boolean; fromPanel: boolean }) => {
    if (!fromPanel || initial || !('set' in latest.current)) return
    onAsk(`${path}.${id}`)
    if (latest.current.set(next) === false) refuse()
  }
  const settings = settingsOf(control, range)
  const schema = () =>
    ({
      [id]:
        control.type === 'button'
          ? { ...button(press, settings), label, order }
          : { ...settings, value, label, order, onChange },
    }) as Schema
  const [, set] = useControls(path, schema, folder, { store }, [label, order, JSON.stringify(settings)])
  useEffect(() => {
    if (value !== undefined) (set as (values: object) => void)({ [id]: value })
  }, [set, id, value, refusals])
  return null
}

/** Leva goes on showing the old option's place in a list that has changed, so each list gets its own row. */
function idOf(control: Control): string {
  return control.type === 'choice' ? `${control.key} ${hashText(0, JSON.stringify(control.options))}` : control.key
}

/** `subject` names what the rows are about, when that can change: each subject starts with its own ranges. */
export function Folder({ rows, subject, ...place }: Place & { rows: Rows; subject?: string }) {
  const { message, askedAt } = use(Answer)
  return rows.map((control, index) => {
    if (!control) return null
    const id = idOf(control)
    const path = `${place.path}.${id}`
    // Rows come before the folders beside them.
    const order = index - rows.length
    return (
      <Fragment key={`${subject} ${path}`}>
        <Row place={place} id={id} order={order} control={control} />
        {message && askedAt === path && (
          <Row place={place} id={`${id} answer`} order={order + 0.5} control={note('note', message)} />
        )}
      </Fragment>
    )
  })
}
