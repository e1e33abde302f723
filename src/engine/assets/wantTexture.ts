import { NoColorSpace, RepeatWrapping, SRGBColorSpace, Texture } from 'three'
import type { AssetRef } from './AssetCache'
import { loadImage } from './loadImage'

/** Returns the user's texture unchanged or, for a URL, the texture once it has loaded. */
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
