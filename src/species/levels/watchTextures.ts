import type { Material, MeshStandardMaterial, Texture } from 'three'
import { cutoffOf } from '../cutoff'

/** Materials whose cut-out has changed after it was read. They may well change again, so their cards are left whole. */
const changing = new WeakSet<Material>()

export const isChanging = (material: Material): boolean => changing.has(material)

const stateOf = (texture: Texture | null | undefined) =>
  texture && [texture.version, texture.offset.x, texture.offset.y, texture.repeat.x, texture.repeat.y, texture.rotation]

function watchTexture(material: Material, slot: 'map' | 'alphaMap'): () => boolean {
  const texture = (material as MeshStandardMaterial)[slot]
  const state = stateOf(texture)
  return () => {
    if ((material as MeshStandardMaterial)[slot] !== texture) return true
    if (!texture || !state) return false
    const { version, offset, repeat, rotation } = texture
    if (version !== state[0] || offset.x !== state[1] || offset.y !== state[2]) return true
    return repeat.x !== state[3] || repeat.y !== state[4] || rotation !== state[5]
  }
}

/** Returns a function that tells whether a material no longer shows the cut-out to which its cards were trimmed. */
export function watchCutout(material: Material): () => boolean {
  const [hasNewMap, hasNewAlphaMap] = [watchTexture(material, 'map'), watchTexture(material, 'alphaMap')]
  return () => {
    if (hasNewMap() || hasNewAlphaMap() || cutoffOf(material) === 0) changing.add(material)
    return changing.has(material)
  }
}

/** Whether every texture that colours a material has its image. `TextureLoader.load` returns a texture without one. */
export function hasImages(material: Material): boolean {
  const { map, alphaMap } = material as MeshStandardMaterial
  return (!map || map.width > 0) && (!alphaMap || alphaMap.width > 0)
}
