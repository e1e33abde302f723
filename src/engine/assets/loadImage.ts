import { ImageLoader } from 'three'

/** `label` names it in the error. */
export function loadImage(url: string, label: string): Promise<HTMLImageElement> {
  return new ImageLoader().loadAsync(url).catch(() => {
    throw new Error(
      `Sward: ${label}, ${url.slice(0, 200)}, could not be loaded as an image. Check the URL, and that another origin allows CORS.`,
    )
  })
}
