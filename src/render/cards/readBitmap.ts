import { ImageLoader, RGBAFormat, type Texture } from 'three'
import { createCutoutTexture, type Bitmap } from '../../species/toolkit/cutoutTexture'

const MAX_SIDE = 8192
const POLL_MILLISECONDS = 30
const PATIENCE_MILLISECONDS = 30_000

type Picture = CanvasImageSource & { width: number; height: number }

/** `TextureLoader.load` hands out its texture before the image is there, and tells nobody else when it is. */
async function imageOf(texture: Texture, label: string): Promise<Picture | Bitmap> {
  for (let waited = 0; !texture.image; waited += POLL_MILLISECONDS) {
    if (waited > PATIENCE_MILLISECONDS)
      throw new Error(`Sward: ${label} is a texture that has no image. Pass it once it has loaded, or pass its URL.`)
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS))
  }
  const image = texture.image as Picture | Bitmap
  const isUnreadable =
    'data' in image
      ? texture.format !== RGBAFormat || image.data.BYTES_PER_ELEMENT !== 1
      : Object.getPrototypeOf(image) === Object.prototype
  if (isUnreadable)
    throw new Error(`Sward: ${label} is a texture whose pixels cannot be read. Use an image, or 8-bit RGBA data.`)
  return image
}

/** The pixels of an image or a texture, upright, with the bottom row first. `size` stretches them. */
export async function readBitmap(
  source: string | Texture,
  label: string,
  size?: { width: number; height: number },
): Promise<Bitmap> {
  const image =
    typeof source !== 'string'
      ? await imageOf(source, label)
      : await new ImageLoader().loadAsync(source).catch(() => {
          throw new Error(
            `Sward: ${label}, ${source.slice(0, 200)}, could not be loaded as an image. Check the URL, and that another origin allows CORS.`,
          )
        })
  const { width, height } = size ?? image
  if (Math.max(image.width, image.height) > MAX_SIDE) {
    throw new Error(
      `Sward: ${label} is ${image.width} × ${image.height}, and the limit is ${MAX_SIDE} a side. Scale it down.`,
    )
  }
  const isData = 'data' in image
  // Through no canvas, which would erase the colour of faint texels.
  if (isData && width === image.width && height === image.height && !(source as Texture).flipY)
    return { data: Uint8Array.from(image.data), width, height }

  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true })!
  if (!isData || (source as Texture).flipY) context.setTransform(1, 0, 0, -1, 0, height)
  context.drawImage(
    isData ? await createImageBitmap(new ImageData(Uint8ClampedArray.from(image.data), image.width)) : image,
    0,
    0,
    width,
    height,
  )
  return { data: new Uint8Array(context.getImageData(0, 0, width, height).data.buffer), width, height }
}

export async function loadCutout(source: string | Texture, label: string): Promise<Texture> {
  return createCutoutTexture(await readBitmap(source, label))
}
