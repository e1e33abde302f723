import type { TileAddress } from '../../core/raster'

const TIMEOUT_MILLISECONDS = 15_000

export interface TileIo {
  fetch(url: string, init: { signal: AbortSignal }): Promise<Response>
  /** Gives nothing for a tile without data. */
  decode(bytes: Uint8Array): Promise<Float32Array | undefined>
}

export type Answer =
  | { kind: 'loaded'; data: Float32Array }
  | { kind: 'missing' }
  | { kind: 'failed'; problem: string; cause?: unknown; isPassing?: boolean; retryAfter?: number }

export function tileUrl(template: string, { zoom, x, y }: TileAddress): string {
  const count = 2 ** zoom
  const parts: Record<string, number> = { z: zoom, x: ((x % count) + count) % count, y, '-y': count - 1 - y }
  return template.replace(/{(z|x|-?y)}/g, (_, name: string) => String(parts[name]))
}

/** Milliseconds. The header holds seconds or a date. */
function retryAfterOf({ headers }: Response): number | undefined {
  const value = headers.get('retry-after') ?? ''
  const wait = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return wait > 0 ? wait : undefined
}

async function answerTo(url: string, io: TileIo, signal: AbortSignal): Promise<Answer> {
  let bytes: Uint8Array
  try {
    const response = await io.fetch(url, { signal })
    const { status } = response
    if (!response.ok) response.body?.cancel().catch(() => {})
    if (status === 404 || status === 204) return { kind: 'missing' }
    if (!response.ok) {
      const isPassing = status === 408 || status === 429 || status >= 500
      const remedy = isPassing ? 'It will be asked for again later' : 'Check tiles.url and its token'
      const problem = `The server answered with status ${status}. ${remedy}.`
      return { kind: 'failed', problem, isPassing, retryAfter: isPassing ? retryAfterOf(response) : undefined }
    }
    bytes = new Uint8Array(await response.arrayBuffer())
  } catch (cause) {
    const problem = 'The request failed. Check tiles.url and the connection, and that the server allows CORS.'
    return { kind: 'failed', problem, cause, isPassing: true }
  }
  try {
    const data = await io.decode(bytes)
    return data ? { kind: 'loaded', data } : { kind: 'missing' }
  } catch (cause) {
    return { kind: 'failed', problem: (cause as Error).message, cause }
  }
}

/** One attempt. It never rejects, and it ends in time even if a user's `fetch` ignores the signal. */
export function requestTile(url: string, io: TileIo, request: AbortController): Promise<Answer> {
  const timer = setTimeout(() => request.abort(), TIMEOUT_MILLISECONDS)
  const problem = `The server gave no answer in ${TIMEOUT_MILLISECONDS / 1000} s. It will be asked again later.`
  const aborted = new Promise<Answer>((resolve) =>
    request.signal.addEventListener('abort', () => resolve({ kind: 'failed', problem })),
  )
  return Promise.race([aborted, answerTo(url, io, request.signal)]).finally(() => clearTimeout(timer))
}
