import { CylinderGeometry, SphereGeometry } from 'three'

/** A plain tunnel, in place of the story's rough one. Mirroring it turns its faces inward. */
export function caveShape() {
  const tunnel = new CylinderGeometry(3, 3, 26, 12, 1, true).rotateX(Math.PI / 2).scale(-1.7, 1, 1)
  tunnel.computeVertexNormals()
  return tunnel.translate(0, 2.6, 0)
}

/** A plain boulder, in place of the story's craggy one. */
export const islandShape = () => new SphereGeometry(6).scale(1, 0.35, 1).translate(0, -1, 0)
