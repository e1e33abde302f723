import { NoColorSpace, RepeatWrapping, SRGBColorSpace, Texture } from 'three'
import { loadImage } from './loadImage'

/** A repeating texture of the image at a URL. `label` names it in errors. */
export async function loadTexture(url: string, label: string, isColor: boolean): Promise<Texture> {
  const texture = new Texture(await loadImage(url, label))
  texture.colorSpace = isColor ? SRGBColorSpace : NoColorSpace
  texture.wrapS = texture.wrapT = RepeatWrapping
  texture.anisotropy = 8
  texture.needsUpdate = true
  return texture
}
