import { Tree } from '@dgreenheck/ez-tree'
import { Box3, Group, Mesh, MeshStandardMaterial } from 'three'

/** One of ez-tree's presets in plain standard materials, as a user would bring it. Its children are bark and leaves. */
export async function growTree(preset, height) {
  const tree = new Tree()
  tree.loadPreset(preset)
  const scale = height / new Box3().setFromObject(tree).max.y
  const group = new Group()
  for (const { geometry, material } of [tree.branchesMesh, tree.leavesMesh]) {
    const { map, color, alphaTest, side } = material
    while (!map.image) await new Promise((resolve) => setTimeout(resolve, 20))
    group.add(new Mesh(geometry.scale(scale, scale, scale), new MeshStandardMaterial({ map, color, alphaTest, side })))
  }
  return group
}
