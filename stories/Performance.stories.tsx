import { PerformanceMonitor } from '@react-three/drei'
import { useFrame, useThree } from '@react-three/fiber'
import type { Meta, StoryObj } from '@storybook/react-vite'
import { useEffect, useRef, useState, type ComponentProps } from 'react'
import { Foliage, GrassLayer, Terrain, useTerrain, type TerrainProps } from 'sward'
import { FLIGHT_SECONDS, FLIGHT_SPEED, flyTo } from './parts/flightPath'
import { FramePlot } from './parts/FramePlot'
import { FrameTimer } from './parts/FrameTimer'
import { Stage, WALK_HINT, Walker } from './support'

export default { title: 'Performance' } satisfies Meta

type Report = ComponentProps<typeof FramePlot>
const REPORT_MILLISECONDS = 500

function rendererName(gl: WebGL2RenderingContext): string {
  return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)
}

/** Takes over rendering, to put a timer query around it. */
function Flight({ onReport }: { onReport(report: Report): void }) {
  const terrain = useTerrain()
  const renderer = useThree((state) => state.gl)
  const run = useRef<{ timer: FrameTimer; intervals: number[]; seconds: number }>(null)

  useEffect(() => {
    const gl = renderer.getContext() as WebGL2RenderingContext
    const own = { timer: new FrameTimer(gl), intervals: [] as number[], seconds: 0 }
    let isMounted = true
    terrain.settled().then(() => isMounted && (run.current = own))
    const reporting = setInterval(() => {
      const caption = `${rendererName(gl)} at ${gl.drawingBufferWidth} × ${gl.drawingBufferHeight}${own.timer.isSupported ? '' : '. This browser has no timer queries'}`
      const series = [
        { name: 'GPU', color: '#9be36b', times: [...own.timer.times] },
        { name: 'Between frames', color: '#8fc3ff', times: [...own.intervals] },
      ]
      onReport({ caption, series })
      if (own.seconds >= FLIGHT_SECONDS) clearInterval(reporting)
    }, REPORT_MILLISECONDS)
    return () => {
      isMounted = false
      run.current = null
      clearInterval(reporting)
      own.timer.dispose()
    }
  }, [renderer, terrain, onReport])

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

function BenchmarkFlight({ quality }: Pick<TerrainProps, 'quality'>) {
  const [report, setReport] = useState<Report>({ caption: 'Building the landscape…', series: [] })
  return (
    <>
      <Stage>
        <Terrain quality={quality}>
          <GrassLayer />
          <Foliage type="fern" />
          <Flight key={quality} onReport={setReport} />
        </Terrain>
      </Stage>
      <FramePlot {...report} />
    </>
  )
}

/** The benchmark's flight at 30 m/s, on your own GPU. The times include the sky and the shadow map. */
export const Benchmark: StoryObj<Pick<TerrainProps, 'quality'>> = {
  args: { quality: 'medium' },
  argTypes: { quality: { control: 'inline-radio', options: ['low', 'medium', 'high'] } },
  render: (args) => <BenchmarkFlight {...args} />,
}

function AdaptiveMeadow() {
  const [quality, setQuality] = useState(1)
  return (
    <Stage hint={`quality ${quality.toFixed(1)} · ${WALK_HINT}`}>
      <PerformanceMonitor onChange={({ factor }) => setQuality(0.5 + factor)} />
      <Terrain quality={quality} seed={13}>
        <GrassLayer />
        <Foliage type="fern" />
        <Walker />
      </Terrain>
    </Stage>
  )
}

/** Drei's `PerformanceMonitor` moves `quality` between 0.5 and 1.5 to hold the frame rate. */
export const AdaptiveQuality: StoryObj = { render: () => <AdaptiveMeadow /> }
