import { useFrame } from '@react-three/fiber'
import { useMemo, useRef } from 'react'
import { BackSide, Color, Uniform, Vector3, type ShaderMaterial } from 'three'
import { sunDirection, type Daylight } from './daylight'
import fragmentShader from './sky.frag.glsl?raw'
import vertexShader from './sky.vert.glsl?raw'

/** A gradient with a sun and drifting clouds in it. It is drawn after the other opaque things, so only where it shows. */
export function Sky({ daylight }: { daylight: Daylight }) {
  const material = useRef<ShaderMaterial>(null)
  useFrame((_, delta) => void (material.current!.uniforms.seconds.value += delta))
  const parameters = useMemo(() => {
    const uniforms = {
      toSun: new Uniform(new Vector3(...sunDirection(daylight))),
      sun: new Uniform(new Color(daylight.sun)),
      zenith: new Uniform(new Color(daylight.zenith)),
      horizon: new Uniform(new Color(daylight.horizon)),
      cloudLight: new Uniform(new Color(daylight.cloudLight)),
      cloudShade: new Uniform(new Color(daylight.cloudShade)),
      cloudiness: new Uniform(daylight.cloudiness),
      seconds: new Uniform(0),
    }
    return { uniforms, vertexShader, fragmentShader, side: BackSide, depthWrite: false }
  }, [daylight])

  return (
    <mesh renderOrder={0.25} frustumCulled={false}>
      <icosahedronGeometry args={[1, 2]} />
      <shaderMaterial ref={material} args={[parameters]} />
    </mesh>
  )
}
