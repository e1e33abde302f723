import { useState } from 'react'
import type { ReadHeightmapOptions } from 'sward/formats'

const CHOICES = {
  encoding: ['grey', 'terrain-rgb', 'terrarium'],
  heightUnit: ['metres', 'feet', 'us-survey-feet'],
  format: ['r8', 'r16', 'r32', 'hgt'],
  byteOrder: ['little', 'big'],
}
/** The options that are typed: an example of each, and how its text is read. The library checks the result. */
const TYPED: Record<string, [placeholder: string, parse: (text: string) => unknown]> = {
  width: ['automatic', Number],
  height: ['automatic', Number],
  heightRange: ['such as 0, 120', (text) => text.match(/-?[\d.]+/g)?.map(Number) ?? text],
  heightChannel: ['automatic', String],
}
const ROW = { display: 'flex', justifyContent: 'space-between', marginTop: 6 }

interface HeightmapOptionsProps {
  options: ReadHeightmapOptions
  /** Unfolds the options, since an error may ask for one of them. */
  hasError: boolean
  onChange(options: ReadHeightmapOptions): void
}

/** The options of `readHeightmap`. */
export function HeightmapOptions({ options, hasError, onChange }: HeightmapOptionsProps) {
  const [isOpen, setOpen] = useState(false)
  const values = options as Record<string, string | number | undefined>
  function commit(key: string, text: string) {
    const value = text.trim() === '' ? undefined : TYPED[key][1](text.trim())
    if (String(value) !== String(values[key])) onChange({ ...options, [key]: value })
  }
  return (
    <details open={isOpen || hasError} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>Heightmap options</summary>
      {Object.entries(CHOICES).map(([key, choices]) => (
        <label key={key} style={ROW}>
          {key}
          <select
            value={values[key] ?? ''}
            onChange={({ target }) => onChange({ ...options, [key]: target.value || undefined })}
          >
            <option value="">automatic</option>
            {choices.map((value) => (
              <option key={value}>{value}</option>
            ))}
          </select>
        </label>
      ))}
      {Object.entries(TYPED).map(([key, [placeholder]]) => (
        <label key={key} style={ROW}>
          {key}
          <input
            placeholder={placeholder}
            style={{ width: 110 }}
            defaultValue={values[key]}
            onBlur={({ target }) => commit(key, target.value)}
            onKeyDown={(event) => event.key === 'Enter' && commit(key, event.currentTarget.value)}
          />
        </label>
      ))}
    </details>
  )
}
