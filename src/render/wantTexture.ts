import { NoColorSpace, RepeatWrapping, SRGBColorSpace, TextureLoader, type Texture } from 'three'
import type { Loan } from './Loans'

/** The user's own texture as it is, or the image at their URL once it has loaded. */
export function wantTexture(loan: Loan<Texture>, source: unknown, label: string, isColor = true): Texture | undefined {
  if (typeof source !== 'string') return loan.release() ?? (source as Texture | undefined)
  return loan.want(['texture', source, isColor], async () => {
    const texture = await new TextureLoader().loadAsync(source).catch(() => {
      throw new Error(
        `Sward: ${label}, ${source.slice(0, 200)}, could not be loaded as an image. Check the URL, and that another origin allows CORS.`,
      )
    })
    texture.colorSpace = isColor ? SRGBColorSpace : NoColorSpace
    texture.wrapS = texture.wrapT = RepeatWrapping
    texture.anisotropy = 8
    return texture
  })
}
