import type { ThreeElements } from '@react-three/fiber'

function Block({ size, color, ...props }: ThreeElements['mesh'] & { size: [number, number, number]; color: string }) {
  return (
    <mesh castShadow receiveShadow {...props}>
      <boxGeometry args={size} />
      <meshStandardMaterial color={color} />
    </mesh>
  )
}

/** Ordinary meshes: a hut on a deck, with stepping stones before it. */
export function Cabin(props: ThreeElements['group']) {
  return (
    <group {...props}>
      <Block size={[4.6, 0.16, 5.2]} position={[0, 0.08, 0.7]} color="#8d7354" />
      <Block size={[3.2, 2, 3]} position={[0, 1.1, 0]} color="#c0583f" />
      <Block size={[2.26, 2.26, 2.98]} position={[0, 2.1, 0]} rotation-z={Math.PI / 4} color="#c0583f" />
      <Block size={[0.8, 1.7, 0.1]} position={[-0.6, 1, 1.5]} color="#e8e0cd" />
      <Block size={[0.8, 0.7, 0.1]} position={[0.75, 1.45, 1.5]} color="#27384a" />
      {[-1, 1].map((side) => (
        <Block
          key={side}
          size={[2.8, 0.12, 3.6]}
          position={[side * 0.94, 2.82, 0]}
          rotation-z={(-side * Math.PI) / 4}
          color="#4a4540"
        />
      ))}
      {[0, 1, 2, 3, 4].map((step) => (
        <mesh key={step} position={[Math.sin(step) * 0.4 - 0.6, 0.03, 4 + step * 1.05]} rotation-y={step} receiveShadow>
          <cylinderGeometry args={[0.42, 0.46, 0.12, 7]} />
          <meshStandardMaterial color="#a39e93" flatShading />
        </mesh>
      ))}
    </group>
  )
}
