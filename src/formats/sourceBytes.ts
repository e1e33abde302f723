import type { FileSource } from '../core/description/types'
import { download, type Download } from '../core/download'
import { sourceLabel } from '../core/sourceLabel'
import { MAX_FILE_BYTES } from './checkRasterSize'

const STALL_SECONDS = 30
const TOO_LARGE = 'it is larger than the limit of 1 GiB. Crop it or scale it down.'

/** Implements `readSource`, which loads this file on demand. */
export async function sourceBytes(source: FileSource, label: string): Promise<Uint8Array> {
  if (typeof source === 'string' || source instanceof URL) return fetchBytes(String(source), label)
  if (source instanceof Uint8Array) return source
  if (source instanceof ArrayBuffer) return new Uint8Array(source)
  if (source instanceof Blob) {
    if (source.size > MAX_FILE_BYTES) throw new Error(`Cannot load ${label}: ${TOO_LARGE}`)
    const buffer = await source.arrayBuffer().catch((cause: unknown) => {
      throw new Error(`Cannot load ${label}: the file has moved, changed or is locked. Choose it again.`, { cause })
    })
    return new Uint8Array(buffer)
  }
  throw new TypeError(`Cannot load ${label}: it must be a URL, a Blob, an ArrayBuffer or a Uint8Array.`)
}

async function fetchBytes(url: string, label: string): Promise<Uint8Array> {
  // For an empty URL, a browser would fetch the page itself.
  if (url.trim() === '') throw new Error(`Cannot load ${label}: its URL is empty. Give the URL of the file.`)
  const result = await download(url, { stallSeconds: STALL_SECONDS, maxBytes: MAX_FILE_BYTES })
  if (result.kind === 'loaded') return result.bytes
  const cause = 'cause' in result ? result.cause : undefined
  throw new Error(`Cannot load ${label} from ${sourceLabel(url)}: ${problemOf(result, url)}`, { cause })
}

function problemOf(result: Download, url: string): string {
  switch (result.kind) {
    case 'refused':
      return `the server answered with status ${result.status}. ${remedyFor(result.status)}`
    case 'unreachable':
      return `the request failed. ${remedyForNoAnswer(url)}`
    case 'stalled':
      return `the server sent nothing for ${STALL_SECONDS} s. Check the server and the connection, and try again.`
    case 'too large':
      return TOO_LARGE
    default:
      return 'the download broke off. Check the connection and try again.'
  }
}

function remedyForNoAnswer(url: string): string {
  const isPathOnServer = !('location' in globalThis) && !/^(https?|data|blob):/i.test(url)
  return isPathOnServer
    ? 'Outside a browser, give an absolute http(s) URL, or read the file and pass its bytes.'
    : 'Check the URL and the connection, and that a server of another origin allows CORS.'
}

function remedyFor(status: number): string {
  if (status === 401 || status === 403) return 'Make the file public, or fetch it with credentials and pass its bytes.'
  if (status === 429 || status >= 500) return 'Try again later.'
  return 'Check the URL and that the file is there.'
}
