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
  /** False leaves out the sky, the fog and the lights, for a scene that brings its own. @defaultValue true */
  daylight?: boolean
  /** Whether the canvas has shadow maps. @defaultValue true */
  shadows?: boolean
  children?: ReactNode
}

export const STAGE_DEFAULTS = { time: 'morning', haze: 0.0012, camera: [0, 1.7, 6], fov: 50, far: 3000 } as const

/** Lets a test or a script run any story on a canvas of its own choosing. */
export const CanvasOverrides = createContext<Partial<CanvasProps>>({})

function SkyAndSun({ time = STAGE_DEFAULTS.time, haze = STAGE_DEFAULTS.haze, shadowReach = 30 }: StageProps) {
  const daylight = DAYLIGHT[time]
  return (
    <>
      <fogExp2 attach="fog" args={[daylight.horizon, haze]} />
      <Sky daylight={daylight} />
      <hemisphereLight args={[daylight.skyLight, daylight.groundLight, daylight.ambientIntensity]} />
      <Sun daylight={daylight} reach={shadowReach} />
    </>
  )
}

/** A canvas as high as its container or the page, with a sky, fog and lights. It fetches nothing. */
export function Stage({ camera, daylight = true, shadows = true, children, ...sky }: StageProps) {
  const { fov, far } = STAGE_DEFAULTS
  return (
    <Canvas
      shadows={shadows && 'percentage'}
      dpr={[1, 1.5]}
      camera={{ fov, near: 0.1, far, position: camera ?? STAGE_DEFAULTS.camera }}
      style={{ height: '100cqh', touchAction: 'none' }}
      {...use(CanvasOverrides)}
    >
      {daylight && <SkyAndSun {...sky} />}
      {children}
    </Canvas>
  )
}
