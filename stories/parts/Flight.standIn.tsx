import { Stats } from '@react-three/drei'
import { useFrame } from '@react-three/fiber'
import { useTerrain } from 'sward'
import { FLIGHT_SPEED, flyTo } from './flightPath'

/** Flies on without end, with drei's meter in place of the story's plot. */
export function Flight() {
  const terrain = useTerrain()
  useFrame(({ camera, clock }) => flyTo({ camera, terrain }, FLIGHT_SPEED * clock.elapsedTime), -1)
  return <Stats />
}
