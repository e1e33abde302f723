import { use, useMemo } from 'react'
import { isFileSource } from '../core/description/files'
import type { FileSource, GroundProps } from '../core/description/types'
import type { Heightmap } from '../core/raster'
import { loadHeightmap } from '../formats/loadFiles'
import { sameData } from '../core/sameData'

/** A load only has to outlast the renders that it suspends; after those, the component holds it. */
const KEEP_MILLISECONDS = 10_000
/** A failure is forgotten sooner, so that mounting again tries again. */
const KEEP_FAILURE_MILLISECONDS = 1500

const loads = new Set<{ key: unknown[]; promise: Promise<Heightmap> }>()

function load(source: FileSource, options: GroundProps): Promise<Heightmap> {
  const key = [source, options]
  for (const known of loads) if (sameData(known.key, key)) return known.promise
  const entry = { key, promise: loadHeightmap(source, options) }
  const forgetAfter = (milliseconds: number) => () => setTimeout(() => loads.delete(entry), milliseconds)
  entry.promise.then(forgetAfter(KEEP_MILLISECONDS), forgetAfter(KEEP_FAILURE_MILLISECONDS))
  loads.add(entry)
  return entry.promise
}

/** Suspends while a heightmap file loads. */
export function useHeightmap({ heightmap, encoding, raw }: GroundProps): Heightmap | undefined {
  const promise = useMemo(
    () => (isFileSource(heightmap) ? load(heightmap, { encoding, raw }) : undefined),
    [heightmap, encoding, raw],
  )
  return promise && use(promise)
}
