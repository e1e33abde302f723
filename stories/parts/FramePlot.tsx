export interface Series {
  name: string
  color: string
  /** Milliseconds. */
  times: number[]
}

const WIDTH = 330
const HEIGHT = 70
/** Milliseconds for each frame at 60 frames a second. */
const TARGET = 1000 / 60

const percentile = (times: number[], share: number) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)]

/** Frame times over a flight of `seconds`, of which the share `progress` is flown. */
export function FramePlot({ series, progress, seconds }: { series: Series[]; progress: number; seconds: number }) {
  const shown = series.filter(({ times }) => times.length > 1)
  const top = 10 * Math.ceil(Math.max(30, ...shown.map(({ times }) => 1.3 * percentile(times, 0.99))) / 10)
  const yOf = (time: number) => HEIGHT * (1 - time / top)
  const line = (times: number[]) =>
    times.map((time, at) => `${(at / (times.length - 1)) * progress * WIDTH},${yOf(time)}`).join(' ')
  return (
    <>
      <svg
        viewBox={`-50 -8 ${WIDTH + 50} ${HEIGHT + 24}`}
        role="img"
        aria-label="Frame times"
        fill="white"
        fontSize={11}
      >
        <path d={`M0 0V${HEIGHT}H${WIDTH}`} stroke="#fff8" fill="none" />
        <path d={`M0 ${yOf(TARGET)}H${WIDTH}`} stroke="#fff8" strokeDasharray="4" />
        {[0, top / 2, top].map((time) => (
          <text key={time} x={-4} y={yOf(time) + 3} textAnchor="end">
            {time} ms
          </text>
        ))}
        <text y={HEIGHT + 13}>0 s</text>
        <text x={WIDTH} y={HEIGHT + 13} textAnchor="end">
          {seconds} s
        </text>
        {shown.map(({ name, color, times }) => (
          <polyline key={name} points={line(times)} stroke={color} fill="none" />
        ))}
      </svg>
      {shown.map(({ name, color, times }) => (
        <div key={name} style={{ color }}>
          {name}: median {percentile(times, 0.5).toFixed(1)} ms, 99th percentile {percentile(times, 0.99).toFixed(1)} ms
        </div>
      ))}
    </>
  )
}
