import { ImageLoader } from 'three'
import { sourceLabel } from '../../core/sourceLabel'
import { readSource } from '../../formats/readSource'

/** `label` names the image in errors. */
export function loadImage(url: string, label: string): Promise<HTMLImageElement> {
  const loader = new ImageLoader()
  return loader.loadAsync(url).catch(async () => {
    // An image element does not say why it failed. Fetching the file throws the reason, unless the file itself is at fault.
    if (!/^\s*data:/i.test(url)) await readSource(loader.manager.resolveURL(url), label)
    throw new Error(
      `Sward: ${label} (${sourceLabel(url)}) could not be loaded as an image: it is damaged, or another kind of file. Export it again as PNG, JPEG or WebP.`,
    )
  })
}
