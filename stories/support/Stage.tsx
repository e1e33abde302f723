import { Canvas, type CanvasProps } from '@react-three/fiber'
import { createContext, use, type ReactNode } from 'react'
import { Daylight, type DaylightProps } from 'sward'

/** The props that are not listed here go to the stage's `<Daylight>`. */
export interface StageProps extends Omit<DaylightProps, 'ref'> {
  /** Where the camera starts. It looks at the origin unless something steers it. @defaultValue [0, 1.7, 6] */
  camera?: [x: number, y: number, z: number]
  /** Metres that the camera sees. Mountains need 10,000. @defaultValue 3000 */
  far?: number
  /** False leaves out the `<Daylight>`, for a scene that brings its own lights. @defaultValue true */
  daylight?: boolean
  children?: ReactNode
}

/** Splits a stage's props into those of its canvas and those of its `<Daylight>`, if it has one. */
export function splitStage({ camera = [0, 1.7, 6], far = 3000, daylight = true, children, ...light }: StageProps) {
  const shadows = !daylight && light.shadows ? ('percentage' as const) : undefined
  return { canvas: { shadows, camera: { fov: 50, far, position: camera } }, light: daylight && light }
}

/** Lets a test or a script run any story on a canvas of its own choosing. */
export const CanvasOverrides = createContext<Partial<CanvasProps>>({})

/** A canvas as high as its container or the page, in daylight. */
export function Stage(props: StageProps) {
  const { canvas, light } = splitStage(props)
  return (
    <Canvas {...canvas} dpr={[1, 1.5]} style={{ height: '100cqh', touchAction: 'none' }} {...use(CanvasOverrides)}>
      {light && <Daylight {...light} />}
      {props.children}
    </Canvas>
  )
}
