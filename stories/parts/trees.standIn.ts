import { ConeGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial, SphereGeometry } from 'three'
import type { BufferGeometry } from 'three'

/** A plain tree, in place of the story's leafy one. Any Object3D will do, such as a glTF's scene. */
function plainTree(height: number, crown: BufferGeometry, color: string) {
  const trunk = new CylinderGeometry(0.15, 0.25, height, 6).translate(0, height / 2, 0)
  return new Group().add(
    new Mesh(trunk, new MeshStandardMaterial({ color: '#66503c' })),
    new Mesh(crown.translate(0, height, 0), new MeshStandardMaterial({ color })),
  )
}

export const growSpruce = () => plainTree(6, new ConeGeometry(2.4, 9, 8), '#3a5a34')

export const growAcacia = () => plainTree(5, new SphereGeometry(4, 10, 6).scale(1, 0.15, 1), '#6b7838')

export const growBeech = () => plainTree(12, new SphereGeometry(3, 10, 6), '#8fb848')

export const growRoundTree = () => plainTree(4.4, new SphereGeometry(2.6, 10, 6), '#6fab48')
