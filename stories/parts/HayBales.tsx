import { Instance, Instances } from '@react-three/drei'
import type { Plant } from 'sward'

const STRAWS = ['#d2b25e', '#c4a055', '#b89c62']

/** Any JSX can stand on a population. These are cylinders on their sides, instanced for the tile. */
export function HayBales({ plants }: { plants: Plant[] }) {
  return (
    <Instances
      key={plants.map(({ id }) => id).join()}
      limit={plants.length}
      frames={2}
      frustumCulled={false}
      castShadow
      receiveShadow
    >
      <cylinderGeometry args={[0.8, 0.8, 1.3, 24]} />
      <meshStandardMaterial />
      {plants.map(({ id, position: [x, y, z], scale, yaw, variant }) => (
        <Instance
          key={id}
          position={[x, y + 0.72 * scale, z]}
          rotation={[0, yaw, Math.PI / 2]}
          scale={scale}
          color={STRAWS[variant]}
        />
      ))}
    </Instances>
  )
}
