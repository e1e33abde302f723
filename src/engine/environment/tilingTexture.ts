import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three'

/** Creates a square, repeating RGBA texture with mipmaps. */
export function createTilingTexture(texels: Uint8Array, size: number): DataTexture {
  const texture = new DataTexture(texels, size, size)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  texture.generateMipmaps = true
  texture.needsUpdate = true
  return texture
}
