export interface Series {
  name: string
  color: string
  /** Milliseconds. */
  times: number[]
}

const WIDTH = 420
const HEIGHT = 120
const PANEL = {
  position: 'absolute',
  top: 12,
  left: 12,
  padding: 12,
  borderRadius: 6,
  background: '#000b',
  color: 'white',
  font: '13px/1.5 system-ui, sans-serif',
  maxWidth: WIDTH,
} as const

const percentile = (times: number[], share: number) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)]

/** Frame times over the flight, each with its median and 99th percentile. */
export function FramePlot({ caption, series }: { caption: string; series: Series[] }) {
  const shown = series.filter(({ times }) => times.length > 1)
  const top = Math.max(20, ...shown.map(({ times }) => 1.3 * percentile(times, 0.99)))
  const line = (times: number[]) =>
    times.map((time, at) => `${(at / (times.length - 1)) * WIDTH},${HEIGHT * (1 - time / top)}`).join(' ')
  return (
    <div style={PANEL}>
      <div>{caption}</div>
      <svg width={WIDTH} height={HEIGHT} role="img" aria-label="Frame times">
        <polyline points={line([1000 / 60, 1000 / 60])} stroke="#fff6" strokeDasharray="4" />
        {shown.map(({ name, color, times }) => (
          <polyline key={name} points={line(times)} stroke={color} fill="none" />
        ))}
      </svg>
      {shown.map(({ name, color, times }) => (
        <div key={name} style={{ color }}>
          {name}: {percentile(times, 0.5).toFixed(1)} ms, and {percentile(times, 0.99).toFixed(1)} ms at the 99th
          percentile
        </div>
      ))}
      <div>The dashed line is 60 frames a second.</div>
    </div>
  )
}
