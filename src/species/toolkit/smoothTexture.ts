import { DataTexture, LinearFilter, LinearMipmapLinearFilter, type TextureParameters } from 'three'

/** A trilinear RGBA texture. Its mipmaps are generated unless `parameters` says otherwise. */
export function createSmoothTexture(
  data: Uint8Array,
  width: number,
  height: number,
  parameters: TextureParameters,
): DataTexture {
  const texture = new DataTexture(data, width, height)
  texture.setValues({
    magFilter: LinearFilter,
    minFilter: LinearMipmapLinearFilter,
    generateMipmaps: true,
    ...parameters,
  })
  texture.needsUpdate = true
  return texture
}
