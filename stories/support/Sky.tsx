import { useMemo } from 'react'
import { BackSide, Color, Uniform, Vector3 } from 'three'
import { sunDirection, type Daylight } from './daylight'
import fragmentShader from './sky.frag.glsl?raw'
import vertexShader from './sky.vert.glsl?raw'

/** A gradient with a sun in it. It is drawn after the other opaque things, so only where it shows. */
export function Sky({ daylight }: { daylight: Daylight }) {
  const parameters = useMemo(() => {
    const uniforms = {
      toSun: new Uniform(new Vector3(...sunDirection(daylight))),
      sun: new Uniform(new Color(daylight.sun)),
      zenith: new Uniform(new Color(daylight.zenith)),
      horizon: new Uniform(new Color(daylight.horizon)),
    }
    return { uniforms, vertexShader, fragmentShader, side: BackSide, depthWrite: false }
  }, [daylight])

  return (
    <mesh renderOrder={0.25} frustumCulled={false}>
      <icosahedronGeometry args={[1, 2]} />
      <shaderMaterial args={[parameters]} />
    </mesh>
  )
}
