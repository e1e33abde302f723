import { useControls, type useCreateStore } from 'leva'
import { useEffect, useLayoutEffect, useRef, useState } from 'react'
import type { Knob } from './knobs'

export type LevaStore = ReturnType<typeof useCreateStore>

interface SliderProps {
  folder: string
  knob: Knob
  store: LevaStore | undefined
  onChange(props: object): void
}

/** Shows a knob in leva. It follows the knob's value, and reports only what the user does. */
export function Slider({ folder, knob, store, onChange }: SliderProps) {
  const { key, label, value, min } = knob
  // The range must hold still under a drag, so it only changes for a value that is outside it.
  const [max, setMax] = useState(knob.max)
  if (value > max * 1.000001) setMax(knob.max)
  const { step = stepFor(max) } = knob

  const report = useRef<(next: number) => void>(null)
  useLayoutEffect(() => {
    report.current = (next) => onChange(knob.propsFor(next))
  })
  const onInput = (next: number, _path: string, { initial, fromPanel }: { initial: boolean; fromPanel: boolean }) => {
    if (fromPanel && !initial) report.current?.(next)
  }
  // Leva would show two decimals at most, and a sparse plant's density as 0.00.
  const pad = Math.max(0, Math.round(-Math.log10(step)))
  const schema = () => ({ [key]: { label, value, min, max, step, pad, onChange: onInput } })
  const [, set] = useControls(folder, schema, { store }, [folder, max])
  useEffect(() => set({ [key]: value }), [set, key, value])
  return null
}

/** A power of ten that gives the slider some hundreds of stops. */
function stepFor(max: number): number {
  return 10 ** Math.floor(Math.log10(max / 100))
}
