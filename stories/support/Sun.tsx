import { useFrame } from '@react-three/fiber'
import { useMemo, useRef } from 'react'
import { Matrix4, Object3D, Quaternion, Vector3, type DirectionalLight } from 'three'
import { sunDirection, type Daylight } from './daylight'

const MAP_SIZE = 2048
/** Metres between the light and the middle of its shadows. */
const DISTANCE = 70

const centre = new Vector3()
const ahead = new Vector3()

/** A light whose shadows cover `reach` metres around a point ahead of the camera. */
export function Sun({ daylight, reach }: { daylight: Daylight; reach: number }) {
  const light = useRef<DirectionalLight>(null)
  const { toSun, toWorld, toLight } = useMemo(() => {
    const toSun = new Vector3(...sunDirection(daylight))
    const toWorld = new Quaternion().setFromRotationMatrix(
      new Matrix4().lookAt(toSun, new Vector3(), Object3D.DEFAULT_UP),
    )
    return { toSun, toWorld, toLight: toWorld.clone().invert() }
  }, [daylight])
  const texel = (2 * reach) / MAP_SIZE

  useFrame(({ camera }) => {
    const { position, target } = light.current!
    camera.getWorldPosition(centre).addScaledVector(camera.getWorldDirection(ahead), reach * 0.7)
    // Moving by whole texels of the shadow map keeps the shadows' edges from crawling.
    centre.applyQuaternion(toLight).divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(toWorld)
    position.copy(centre).addScaledVector(toSun, DISTANCE)
    target.position.copy(centre)
    target.updateMatrixWorld()
  })

  return (
    <directionalLight
      ref={light}
      color={daylight.sun}
      intensity={daylight.sunIntensity}
      castShadow
      shadow-mapSize={[MAP_SIZE, MAP_SIZE]}
      shadow-bias={-0.0002}
      shadow-normalBias={texel}
      shadow-radius={2}
    >
      <orthographicCamera attach="shadow-camera" args={[-reach, reach, reach, -reach, 1, 2 * DISTANCE]} />
    </directionalLight>
  )
}
