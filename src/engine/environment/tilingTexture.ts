import { DataTexture, LinearFilter, LinearMipmapLinearFilter, RepeatWrapping } from 'three'
import { memoize } from '../../core/memoize'
import { runInSlices, type Steps } from '../../species/runInSlices'

type Painter = () => Steps<Uint8Array>

let painting = 0

/** Whether some tiling texture still waits for its texels. Frames must go on, and `settled()` wait, until none does. */
export const isPaintingTextures = (): boolean => painting > 0

/** Each picture is painted once on a page. */
const pictureOf = memoize((paint: Painter) => ({
  texels: undefined as Uint8Array | undefined,
  painted: runInSlices(paint()),
}))

/** Creates a square, repeating RGBA texture with mipmaps. The first time, it is grey until `paint` has run in slices. */
export function createTilingTexture(paint: Painter, size: number): DataTexture {
  const picture = pictureOf(paint)
  const texture = new DataTexture(picture.texels ?? new Uint8Array(4 * size * size).fill(128), size, size)
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.magFilter = LinearFilter
  texture.minFilter = LinearMipmapLinearFilter
  texture.generateMipmaps = true
  texture.needsUpdate = true
  if (picture.texels) return texture
  painting++
  picture.painted.then((texels) => {
    painting--
    texture.image.data = picture.texels = texels
    texture.needsUpdate = true
  })
  return texture
}
