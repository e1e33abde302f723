import { useFrame, useThree } from '@react-three/fiber'
import { useEffect, useReducer, useRef } from 'react'
import { createRoot } from 'react-dom/client'
import { useTerrain } from 'sward'
import { FLIGHT_SECONDS, FLIGHT_SPEED, flyTo } from './flightPath'
import { FramePlot, type Series } from './FramePlot'
import { createFrameTimer, type FrameTimer } from './FrameTimer'
import { useCorner } from './Readout'

export const FLIGHT_LEGEND = { 'Time on the GPU': '#9be36b', 'Time between frames': '#8fc3ff' }
const REPORT_MILLISECONDS = 500

interface Run {
  timer: FrameTimer
  /** Milliseconds between frames. */
  intervals: number[]
  seconds: number
}

interface Report {
  stage: string
  /** How much of the stage is done, 0..1. */
  progress: number
  isFinished?: boolean
  series?: Series[]
  device?: string
}

const building = (progress: number): Report => ({ stage: 'Stage 1 of 2: building the landscape', progress })

function flying({ timer, intervals, seconds }: Run, { width, height }: HTMLCanvasElement): Report {
  const isFinished = seconds >= FLIGHT_SECONDS
  const times = [timer.times, intervals]
  return {
    stage: isFinished
      ? `Finished: ${intervals.length} frames in ${FLIGHT_SECONDS} s`
      : `Stage 2 of 2: flying, ${Math.floor(seconds)} of ${FLIGHT_SECONDS} s`,
    progress: Math.min(seconds / FLIGHT_SECONDS, 1),
    isFinished,
    series: Object.entries(FLIGHT_LEGEND).map(([name, color], at) => ({ name, color, times: [...times[at]] })),
    device: `${timer.gpuName} at ${width} × ${height}${timer.isSupported ? '' : '. This browser cannot time the GPU.'}`,
  }
}

function Panel({ stage, progress, isFinished, series, device, onAgain }: Report & { onAgain(): void }) {
  return (
    <div style={{ width: 'min(400px, 100vw - 32px)' }}>
      <b role="status">{stage}</b> {isFinished && <button onClick={onAgain}>Run again</button>}
      {!isFinished && <progress value={progress} style={{ width: '100%' }} />}
      {series && <FramePlot series={series} progress={progress} seconds={FLIGHT_SECONDS} />}
      <small style={{ opacity: 0.7 }}>{device}</small>
    </div>
  )
}

/** Takes over rendering, to put a timer query around it. */
function TimedFlight({ onAgain }: { onAgain(): void }) {
  const terrain = useTerrain()
  const get = useThree((state) => state.get)
  const run = useRef<Run>(null)
  const corner = useCorner()

  useEffect(() => {
    const { gl, camera } = get()
    const own = { timer: createFrameTimer(gl), intervals: [], seconds: 0 }
    const panel = corner.appendChild(document.createElement('div'))
    const root = createRoot(panel)
    const show = (report: Report) => root.render(<Panel {...report} onAgain={onAgain} />)
    let isMounted = true
    show(building(0))
    flyTo({ camera, terrain }, 0)
    terrain.settled().then(() => isMounted && (run.current = own))
    const reporting = setInterval(() => {
      if (run.current) show(flying(own, gl.domElement))
      else {
        const { tiles, pending } = terrain.stats()
        show(building(tiles / (tiles + pending || 1)))
      }
      if (own.seconds >= FLIGHT_SECONDS) clearInterval(reporting)
    }, REPORT_MILLISECONDS)
    return () => {
      isMounted = false
      run.current = null
      clearInterval(reporting)
      own.timer.dispose()
      panel.remove()
      // React cannot unmount one root while it is committing another.
      queueMicrotask(() => root.unmount())
    }
  }, [get, terrain, corner, onAgain])

  useFrame(({ camera }, delta) => {
    const own = run.current
    if (own && own.seconds < FLIGHT_SECONDS) {
      own.seconds += delta
      own.intervals.push(delta * 1000)
    }
    flyTo({ camera, terrain }, FLIGHT_SPEED * (own?.seconds ?? 0))
  }, -1)

  useFrame(({ gl, scene, camera }) => {
    if (run.current && run.current.seconds < FLIGHT_SECONDS) run.current.timer.time(() => gl.render(scene, camera))
    else gl.render(scene, camera)
  }, 1)
  return null
}

/** Waits for the landscape, flies over it, and plots the time that each frame took. */
export function Flight() {
  const [runs, runAgain] = useReducer((count) => count + 1, 0)
  return <TimedFlight key={runs} onAgain={runAgain} />
}
