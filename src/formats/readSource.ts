import type { FileSource } from '../core/description/types'
import { MAX_FILE_BYTES } from './checkRasterSize'

/** A file, or the URL of one. */
export type Source = FileSource

/** Data URLs run to megabytes. */
const LONGEST_URL_SHOWN = 200
const TOO_LARGE = 'it is larger than the limit of 1 GiB. Crop it or scale it down.'

/**
 * Gives the bytes of a file, and fetches them if it is a URL.
 *
 * @param label What errors call the file.
 */
export async function readSource(source: Source, label: string): Promise<Uint8Array> {
  if (typeof source === 'string' || source instanceof URL) return download(String(source), label)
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

async function download(url: string, label: string): Promise<Uint8Array> {
  // A browser would fetch the page itself.
  if (url.trim() === '') throw new Error(`Cannot load ${label}: its URL is empty. Give the URL of the file.`)

  const shown = url.length > LONGEST_URL_SHOWN ? `${url.slice(0, LONGEST_URL_SHOWN)}…` : url
  const failure = `Cannot load ${label} from ${shown}`

  const response = await fetch(url).catch((cause: unknown) => {
    throw new Error(`${failure}: the request failed. ${remedyForNoAnswer(url)}`, { cause })
  })
  if (!response.ok) {
    throw new Error(`${failure}: the server answered with status ${response.status}. ${remedyFor(response.status)}`)
  }
  if (Number(response.headers.get('content-length')) > MAX_FILE_BYTES) {
    await response.body?.cancel()
    throw new Error(`${failure}: ${TOO_LARGE}`)
  }
  // A compressed or chunked answer does not tell its size beforehand.
  let received = 0
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      received += chunk.length
      if (received > MAX_FILE_BYTES) controller.error(new Error(TOO_LARGE))
      else controller.enqueue(chunk)
    },
  })
  const buffer = await new Response(response.body?.pipeThrough(counter)).arrayBuffer().catch((cause: unknown) => {
    const problem =
      received > MAX_FILE_BYTES ? TOO_LARGE : 'the download broke off. Check the connection and try again.'
    throw new Error(`${failure}: ${problem}`, { cause })
  })
  return new Uint8Array(buffer)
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
