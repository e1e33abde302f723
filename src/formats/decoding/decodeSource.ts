import type { FileSource, GroundProps } from '../../core/description/types'
import { sourceLabel } from '../../core/sourceLabel'
import { sourceBytes } from '../sourceBytes'
import { decodeFile } from './decodeFile'
import type { DecodeOptions, DecodeResults } from './DecodeJob'

/** Fetches a file if it is a URL, and decodes it. */
export async function decodeSource<Result extends keyof DecodeResults>(
  source: FileSource,
  result: Result,
  options: DecodeOptions,
  label: string,
): Promise<DecodeResults[Result]> {
  const bytes = await sourceBytes(source, label)
  const name = typeof source === 'string' || source instanceof URL ? String(source) : (source as Partial<File>).name
  return decodeFile(bytes, result, { ...options, name }, name ? `${label} (${sourceLabel(source)})` : label)
}

export function decodeHeightmap(source: FileSource, { raw, encoding, heightUnit, heightChannel }: GroundProps) {
  return decodeSource(source, 'ground', { ...raw, encoding, heightUnit, heightChannel }, 'heightmap')
}
