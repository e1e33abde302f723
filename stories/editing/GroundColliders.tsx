import { useFrame } from '@react-three/fiber'
import { HeightfieldCollider, useRapier } from '@react-three/rapier'
import { memo, useMemo, useState } from 'react'
import { useTerrain } from 'sward'

/** Metres along one collider. */
const SIDE = 16

const Patch = memo(function Patch({ cell }: { cell: string }) {
  const terrain = useTerrain()
  const field = useMemo(() => {
    const [minX, minZ] = cell.split(' ').map((index) => Number(index) * SIDE)
    return terrain.heightfield({ minX, minZ, maxX: minX + SIDE, maxZ: minZ + SIDE })
  }, [terrain, cell])
  return field && <HeightfieldCollider {...field} friction={1} />
})

/** Keeps the four patches of ground that are nearest to each moving body solid. */
export function GroundColliders() {
  const { world } = useRapier()
  const [cells, setCells] = useState('')

  useFrame(() => {
    const wanted = new Set<string>()
    world.forEachRigidBody((body) => {
      const { x, z } = body.translation()
      for (const i of [-1, 0])
        for (const j of [-1, 0]) wanted.add(`${Math.round(x / SIDE) + i} ${Math.round(z / SIDE) + j}`)
    })
    const next = [...wanted].sort().join()
    if (next !== cells) setCells(next)
  })
  return cells.split(',').map((cell) => cell && <Patch key={cell} cell={cell} />)
}
