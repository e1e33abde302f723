import type { ReadHeightmapOptions } from 'sward/formats'

const CHOICES = {
  encoding: ['grey', 'terrain-rgb', 'terrarium'],
  format: ['r8', 'r16', 'r32', 'hgt'],
  byteOrder: ['little', 'big'],
}
const ROW = { display: 'flex', justifyContent: 'space-between' }

interface HeightmapOptionsProps {
  options: ReadHeightmapOptions
  onChange(options: ReadHeightmapOptions): void
}

/** What a heightmap's error may ask for: its `encoding`, or the layout of a RAW file. */
export function HeightmapOptions({ options, onChange }: HeightmapOptionsProps) {
  const setSide = (key: 'width' | 'height', text: string) => {
    const value = text === '' ? undefined : Number(text)
    if (value !== options[key]) onChange({ ...options, [key]: value })
  }
  return (
    <>
      {Object.entries(CHOICES).map(([key, values]) => (
        <label key={key} style={ROW}>
          {key}
          <select
            value={options[key as keyof typeof CHOICES] ?? ''}
            onChange={({ target }) => onChange({ ...options, [key]: target.value || undefined })}
          >
            <option value="">automatic</option>
            {values.map((value) => (
              <option key={value}>{value}</option>
            ))}
          </select>
        </label>
      ))}
      {(['width', 'height'] as const).map((key) => (
        <label key={key} style={ROW}>
          {key}
          <input
            type="number"
            placeholder="automatic"
            style={{ width: 90 }}
            defaultValue={options[key]}
            onBlur={({ target }) => setSide(key, target.value)}
            onKeyDown={(event) => event.key === 'Enter' && setSide(key, event.currentTarget.value)}
          />
        </label>
      ))}
    </>
  )
}
