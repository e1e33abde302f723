import { useMemo } from 'react'
import { clear, suspend } from 'suspend-react'
import { isFileSource } from '../core/description/files'
import type { FileSource, GroundProps } from '../core/description/types'
import type { Heightmap } from '../core/raster'
import { sameData } from '../core/sameData'
import { loadHeightmap } from '../formats/loadFiles'

/** An entry only has to outlast the renders that it suspends. After those, the component holds the heightmap. */
const CACHE = { lifespan: 10_000, equal: sameData }

function suspendOnFile(source: FileSource, options: GroundProps): Heightmap {
  // The cache is shared with fiber and drei. Putting `loadHeightmap` first keeps these keys apart from theirs.
  const keys = [loadHeightmap, source, options]
  // A failure is cached as a value, because suspend-react would keep a rejection for ever.
  const load = () => loadHeightmap(source, options).catch((error: unknown) => ({ error, throws: 0 }))
  const result = suspend(load, keys, CACHE)
  if (!('error' in result)) return result
  // React renders a second time before it gives an error to a boundary. After that, a new mount must try again.
  if (++result.throws === 2) queueMicrotask(() => clear(keys))
  throw result.error
}

/** Suspends while a heightmap file loads. */
export function useHeightmap({
  heightmap,
  encoding,
  raw,
  heightUnit,
  heightChannel,
}: GroundProps): Heightmap | undefined {
  return useMemo(
    () =>
      isFileSource(heightmap) ? suspendOnFile(heightmap, { encoding, raw, heightUnit, heightChannel }) : undefined,
    [heightmap, encoding, raw, heightUnit, heightChannel],
  )
}
