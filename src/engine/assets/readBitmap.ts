import { RGBAFormat, type Texture } from 'three'
import { createCutoutTexture, type Bitmap } from '../../species/toolkit/textures'
import { loadImage } from './loadImage'

const MAX_SIDE = 8192
const POLL_MILLISECONDS = 30
const TIMEOUT_MILLISECONDS = 30_000

export interface PictureSource {
  source: string | Texture
  /** Names the picture in errors. */
  label: string
}

type Picture = CanvasImageSource & { width: number; height: number }

/** Polls for the image: `TextureLoader.load` returns its texture before the image has loaded, and fires no event on it. */
async function imageOf(texture: Texture, label: string): Promise<Picture | Bitmap> {
  for (let waited = 0; !(texture.image as Picture | null)?.width; waited += POLL_MILLISECONDS) {
    if (waited > TIMEOUT_MILLISECONDS)
      throw new Error(`Sward: ${label} is a texture that has no image. Pass it once it has loaded, or pass its URL.`)
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS))
  }
  const image = texture.image as Picture | Bitmap
  const isUnreadable =
    'data' in image
      ? texture.format !== RGBAFormat || image.data?.BYTES_PER_ELEMENT !== 1
      : Object.getPrototypeOf(image) === Object.prototype
  if (isUnreadable)
    throw new Error(`Sward: ${label} is a texture whose pixels cannot be read. Use an image, or 8-bit RGBA data.`)
  return image
}

async function openImage({ source, label }: PictureSource): Promise<Picture | Bitmap> {
  const image = await (typeof source === 'string' ? loadImage(source, label) : imageOf(source, label))
  if (Math.max(image.width, image.height) > MAX_SIDE) {
    throw new Error(
      `Sward: ${label} is ${image.width} × ${image.height}, and the limit is ${MAX_SIDE} a side. Scale it down.`,
    )
  }
  return image
}

async function pixelsOf(image: Picture | Bitmap, source: string | Texture, width: number, height: number) {
  const isData = 'data' in image
  // Raw data skips the canvas, whose premultiplied alpha would erase the colour of faint texels.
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

/** Reads the pixels of images or textures, with the bottom row first. All are scaled to the size of the largest. */
export async function readBitmaps(sources: PictureSource[]): Promise<Bitmap[]> {
  const images = await Promise.all(sources.map(openImage))
  const width = Math.max(...images.map((image) => image.width))
  const height = Math.max(...images.map((image) => image.height))
  return Promise.all(images.map((image, index) => pixelsOf(image, sources[index].source, width, height)))
}

export async function loadCutout(source: string | Texture, label: string): Promise<Texture> {
  const [bitmap] = await readBitmaps([{ source, label }])
  if (!bitmap.data.some((value, at) => at % 4 === 3 && value > 0))
    throw new Error(`Sward: ${label} is empty: all of it is clear. Check its opacity.`)
  return createCutoutTexture(bitmap)
}
