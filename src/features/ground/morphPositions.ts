import type { BufferAttribute, BufferGeometry } from 'three'
import { drawnHeight, type GroundGrid, type Morph } from '../../streaming/jobs/groundGrid'

/** Moves a geometry's first vertices, which are those of the grid, to the heights at which the tile is drawn. */
export function morphPositions(geometry: BufferGeometry, grid: GroundGrid, morph: Morph | undefined): void {
  const position = geometry.attributes.position as BufferAttribute
  const { columns, rows, positions } = grid
  // The tile's own array must keep the heights that it was built with.
  if (position.array === positions) position.array = positions.slice()
  for (let at = 0; at < columns * rows * 3; at += 3)
    position.array[at + 1] = drawnHeight(grid, morph, positions[at], positions[at + 2])
  position.needsUpdate = true
}
