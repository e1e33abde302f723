import type { FileSource } from './description/basicTypes'

const LONGEST_LABEL = 200

/**
 * Returns a name for a file that is safe in an error message. Errors get logged, so a URL loses its query, fragment and
 * password, which may hold API keys, and a data URL loses its contents.
 */
export function sourceLabel(source: FileSource): string {
  if (typeof source !== 'string' && !(source instanceof URL)) return (source as Partial<File>).name || 'the given bytes'
  const url = String(source).trim()
  const inline = /^(data:(\w+\/[\w.+-]+)?|blob:)/i.exec(url)
  if (inline) return `${inline[0]}…`
  const path = url.replace(/[?#].*/s, '').replace(/\/\/[^/]*@/, '//')
  return path.length > LONGEST_LABEL ? `…${path.slice(-LONGEST_LABEL)}` : path
}
