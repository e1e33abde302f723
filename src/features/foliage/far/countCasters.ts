import type { Camera, InstancedMesh } from 'three'
import { CullingFrustum } from '../../../engine/view/CullingFrustum'
import type { TreeTiles } from './TreeTiles'

const frustum = new CullingFrustum()

/**
 * Returns how many of a mesh's first `count` instances a shadow camera must draw. They are sorted from near to far, so
 * a near cascade needs only the first few.
 */
export function countCasters(mesh: InstancedMesh, count: number, camera: Camera, tiles: TreeTiles): number {
  frustum.update(camera, mesh.matrixWorld)
  const { planes } = frustum
  const matrices = mesh.instanceMatrix.array
  for (; count > 0; count--) {
    const at = 16 * count - 4
    let least = Infinity
    for (let plane = 0; plane < 24; plane += 4) {
      const along = planes[plane] * matrices[at] + planes[plane + 1] * matrices[at + 1]
      least = Math.min(least, along + planes[plane + 2] * matrices[at + 2] + planes[plane + 3])
    }
    if (least >= -tiles.plantSize) break
  }
  return count
}
