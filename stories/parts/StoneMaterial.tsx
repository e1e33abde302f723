import { DoubleSide } from 'three'
import { paintFlakes } from './paintings'

const stone = paintFlakes(Math.PI / 2, 1.25)
stone.repeat.set(6, 5)

export function StoneMaterial() {
  return <meshStandardMaterial vertexColors map={stone} bumpMap={stone} bumpScale={3.5} shadowSide={DoubleSide} />
}
