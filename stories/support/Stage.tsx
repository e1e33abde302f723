import { Canvas, type CanvasProps } from '@react-three/fiber'
import { createContext, use, type ReactNode } from 'react'
import { DAYLIGHT, type TimeOfDay } from './daylight'
import { Sky } from './Sky'
import { Sun } from './Sun'

export interface StageProps {
  /** @defaultValue 'morning' */
  time?: TimeOfDay
  /** The density of the fog, per metre. @defaultValue 0.0012 */
  haze?: number
  /** Metres that shadows reach around a point ahead of the camera. @defaultValue 30 */
  shadowReach?: number
  /** Where the camera starts. It looks at the origin unless something steers it. @defaultValue [0, 1.7, 6] */
  camera?: [x: number, y: number, z: number]
  /** A line of text over the picture. */
  hint?: string
  children?: ReactNode
}

/** Lets a test or a script run any story on a canvas of its own choosing. */
export const CanvasOverrides = createContext<Partial<CanvasProps>>({})

const HINT_STYLE = {
  position: 'absolute',
  left: 16,
  bottom: 12,
  font: '13px system-ui, sans-serif',
  color: 'white',
  textShadow: '0 1px 3px black',
  pointerEvents: 'none',
} as const

/** A canvas that fills the page, with a sky, fog and lights. It fetches nothing. */
export function Stage({ time = 'morning', haze = 0.0012, shadowReach = 30, camera, hint, children }: StageProps) {
  const daylight = DAYLIGHT[time]
  return (
    <>
      <Canvas
        shadows="percentage"
        dpr={[1, 1.5]}
        camera={{ fov: 50, near: 0.1, far: 3000, position: camera ?? [0, 1.7, 6] }}
        style={{ height: '100vh', touchAction: 'none' }}
        {...use(CanvasOverrides)}
      >
        <fogExp2 attach="fog" args={[daylight.horizon, haze]} />
        <Sky daylight={daylight} />
        <hemisphereLight args={[daylight.skyLight, daylight.groundLight, daylight.ambientIntensity]} />
        <Sun daylight={daylight} reach={shadowReach} />
        {children}
      </Canvas>
      {hint && <div style={HINT_STYLE}>{hint}</div>}
    </>
  )
}
