import { Instance, Instances } from '@react-three/drei'
import type { Plant } from 'sward'

const TIERS = [0, 1, 2, 3]
const GREENS = ['#2f5a30', '#3c6a34', '#284e33']

/** Any JSX can stand on a population. These are a trunk and four cones each, instanced for the tile. */
export function Pines({ plants }: { plants: Plant[] }) {
  const shared = { castShadow: true, receiveShadow: true, frustumCulled: false, frames: 2 }
  return (
    <group key={plants.map(({ id }) => id).join()}>
      <Instances limit={plants.length} {...shared}>
        <cylinderGeometry args={[0.14, 0.22, 3, 6]} />
        <meshStandardMaterial color="#5b4330" />
        {plants.map(({ id, position, scale }) => (
          <Instance key={id} position={position} scale={scale} />
        ))}
      </Instances>
      <Instances limit={plants.length * TIERS.length} {...shared}>
        <coneGeometry args={[1.6, 2.4, 7]} />
        <meshStandardMaterial flatShading />
        {plants.flatMap(({ id, position: [x, y, z], scale, yaw, variant }) =>
          TIERS.map((tier) => (
            <Instance
              key={`${id} ${tier}`}
              position={[x, y + (2.3 + tier * 1.05) * scale, z]}
              rotation-y={yaw + tier}
              scale={scale * (1 - tier * 0.19)}
              color={GREENS[variant]}
            />
          )),
        )}
      </Instances>
    </group>
  )
}
