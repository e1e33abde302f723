import type { DataTexture, Texture } from 'three'

const allLevels = new WeakMap<Texture, Texture['mipmaps']>()

/**
 * Keeps the finest level of a generated texture off the GPU, which saves three quarters of its memory, or brings that
 * level back. A texture whose mipmaps the GPU makes is left as it is.
 */
export function skipFinestMipmap(texture: Texture, isSkipped: boolean): void {
  const levels = allLevels.get(texture) ?? texture.mipmaps
  const first = Number(isSkipped)
  if (levels.length < 2 || texture.mipmaps[0] === levels[first]) return
  allLevels.set(texture, levels)
  // Three allocates a texture's storage only once, so another size needs a new one.
  texture.dispose()
  texture.mipmaps = levels.slice(first) as Texture['mipmaps']
  texture.image = levels[first] as DataTexture['image']
  texture.needsUpdate = true
}
