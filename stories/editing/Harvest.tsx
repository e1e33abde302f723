import { useCursor } from '@react-three/drei'
import { useEffect, useState } from 'react'
import { Foliage, useTerrain, type PlantEvent } from 'sward'

const REGROWTH_MILLISECONDS = 5000
/** Pixels. A longer move between press and release was meant for the camera. */
const LONGEST_CLICK = 4

export function Harvest() {
  const terrain = useTerrain()
  const [hovered, setHovered] = useState<string>()
  const [timers] = useState(() => new Set<ReturnType<typeof setTimeout>>())
  useCursor(hovered !== undefined)
  useEffect(() => () => timers.forEach(clearTimeout), [timers])

  function pick(event: PlantEvent<MouseEvent>) {
    // Only the nearest of the plants under the pointer.
    event.stopPropagation()
    if (event.delta > LONGEST_CLICK) return
    const { id } = event.plant
    terrain.removePlant(id)
    timers.add(setTimeout(() => terrain.restorePlant(id), REGROWTH_MILLISECONDS))
  }

  return (
    <Foliage
      type="fern"
      density={0.4}
      population={{ technique: 'grid' }}
      onClick={pick}
      onPointerMove={(event) => setHovered(event.plant.id)}
      onPointerOut={() => setHovered(undefined)}
    />
  )
}
