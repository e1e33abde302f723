import type { Material, Mesh, MeshStandardMaterial } from 'three'
import { shadowSideOf } from '../../engine/view/shadowSide'
import type { Defines } from '../glsl/SharedDefines'

/**
 * Returns an object that compiles to the program that the mesh would need with these defines. It inherits from the mesh
 * and its material, so both go on drawing untouched. Its material holds the program until it is disposed of.
 */
export function standInFor(mesh: Mesh, material: Material, defines: Defines | undefined): Mesh<never, Material> {
  // The stand-in needs its own listeners, or disposing of it would free the real material's programs.
  const standIn = Object.assign(Object.create(material), { defines, _listeners: undefined })
  return Object.assign(Object.create(mesh), { material: standIn, children: [] })
}

/** Copies to a depth material what three's shadow pass copies before each draw. */
export function matchShadowPass(depth: Material, main: Material, isVariance: boolean): void {
  const { map, alphaMap, displacementMap, displacementScale } = main as MeshStandardMaterial
  Object.assign(depth, { map, alphaMap, displacementMap, displacementScale })
  depth.side = shadowSideOf(main, isVariance)
  depth.alphaTest = main.alphaToCoverage ? 0.5 : main.alphaTest
}
