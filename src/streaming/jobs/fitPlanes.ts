import type { Region } from '../../core/region'
import { PAINT_SHIFT } from './bladeRecord'
import { blockRegion, BLOCKS } from './blocks'
import { decodeNormal, decodeRoot, type BladeRecords } from './decodeBlade'

/**
 * A block's plane has its first blade's normal, its lowest root along that, and the most that other normals differ.
 * Roots are measured from the block's corner on the map.
 */
export const PLANE_FLOATS = 5
/** This allows for roots that were snapped to coarser ground, which is drawn within two pixels of the finest. */
const SNAPPING_SLACK = 0.005
/** With this deviation, no blade of a block is left out at any angle. */
const KEEPS_ALL = 1e9

/** Fits a plane to the roots of each block, which tells at what angle an eye sees its ground. */
export function fitPlanes(
  tile: BladeRecords & { starts: Uint32Array },
  extras: Uint32Array,
  region: Region,
): Float32Array {
  const planes = new Float32Array(BLOCKS * PLANE_FLOATS)
  const [first, normal, root] = [0, 1, 2].map(() => ({ x: 0, y: 0, z: 0 }))
  for (let block = 0; block < BLOCKS; block++) {
    const box = blockRegion(region, block)
    let least = KEEPS_ALL
    let squaredDeviation = 0
    decodeNormal(tile, tile.starts[block], first)
    for (let blade = tile.starts[block]; blade < tile.starts[block + 1]; blade++) {
      decodeRoot(tile, blade, block, box, root)
      decodeNormal(tile, blade, normal)
      least = Math.min(least, first.x * (root.x - box.minX) + first.y * root.y + first.z * (root.z - box.minZ))
      // An overhang's normal is folded, and could point anywhere.
      const cosine = normal.y < 0 ? -1 : first.x * normal.x + first.y * normal.y + first.z * normal.z
      // The shader keeps every painted or brush-thinned blade at grazing angles, so its whole block must be drawn.
      squaredDeviation = Math.max(squaredDeviation, extras[blade] >>> PAINT_SHIFT ? KEEPS_ALL : 2 - 2 * cosine)
    }
    planes.set([first.x, first.y, first.z, least, Math.sqrt(squaredDeviation) + SNAPPING_SLACK], block * PLANE_FLOATS)
  }
  return planes
}
