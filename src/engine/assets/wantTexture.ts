import type { Texture } from 'three'
import type { AssetRef } from './AssetCache'

/** Returns the user's texture unchanged or, for a URL, the texture once it has loaded. */
export function wantTexture(
  ref: AssetRef<Texture>,
  source: unknown,
  label: string,
  isColor = true,
): Texture | undefined {
  if (typeof source !== 'string') return ref.release() ?? (source as Texture | undefined)
  return ref.want(['texture', source, isColor], async () =>
    (await import('./loadTexture')).loadTexture(source, label, isColor),
  )
}
