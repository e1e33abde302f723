import type { TerrainHandle } from 'sward'
import type { Camera } from 'three'

/** Metres per second. */
export const FLIGHT_SPEED = 30
export const FLIGHT_SECONDS = 15
const HEIGHT = 4

/** The flight of the benchmark, on the command line and in its story. */
export function flyTo({ camera, terrain }: { camera: Camera; terrain: TerrainHandle }, metres: number): void {
  const x = 0.3 * metres
  const z = -0.954 * metres
  camera.position.set(x, terrain.heightAt(x, z)! + HEIGHT, z)
  camera.rotation.set(-0.1, -0.305, 0, 'YXZ')
}
