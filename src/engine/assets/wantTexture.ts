import { NoColorSpace, RepeatWrapping, SRGBColorSpace, Texture } from 'three'
import { loadImage } from './loadImage'
import type { AssetRef } from './AssetCache'

/** The user's own texture as it is, or the image at their URL once it has loaded. */
export function wantTexture(
  ref: AssetRef<Texture>,
  source: unknown,
  label: string,
  isColor = true,
): Texture | undefined {
  if (typeof source !== 'string') return ref.release() ?? (source as Texture | undefined)
  return ref.want(['texture', source, isColor], async () => {
    const texture = new Texture(await loadImage(source, label))
    texture.colorSpace = isColor ? SRGBColorSpace : NoColorSpace
    texture.wrapS = texture.wrapT = RepeatWrapping
    texture.anisotropy = 8
    texture.needsUpdate = true
    return texture
  })
}
