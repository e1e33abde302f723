import type { FileSource } from '../core/description/types'

/** A file, or the URL of one. */
export type Source = FileSource

/**
 * Gives the bytes of a file, and fetches them if it is a URL. It fails if the server sends nothing for 30 seconds.
 *
 * @param label What errors call the file.
 */
export async function readSource(source: Source, label: string): Promise<Uint8Array> {
  // Loaded on demand, since many landscapes name no file.
  return (await import('./sourceBytes')).sourceBytes(source, label)
}
