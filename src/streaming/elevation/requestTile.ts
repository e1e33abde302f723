import { download, type Fetch } from '../../core/download'
import type { TileAddress } from '../../core/raster'

const STALL_SECONDS = 15
/** Four times the largest tile, uncompressed. */
const MAX_TILE_MEBIBYTES = 64

export interface TileIo {
  fetch: Fetch
  /** Resolves to undefined for a tile that holds no data. */
  decode(bytes: Uint8Array): Promise<Float32Array | undefined>
}

export type TileResult =
  | { kind: 'loaded'; data: Float32Array }
  | { kind: 'missing' }
  /**
   * The server sent a status that a retry would not change. Servers use these both for bad keys and for absent tiles.
   */
  | { kind: 'refused'; status: number }
  | { kind: 'failed'; problem: string; cause?: unknown; isTransient?: boolean; retryAfter?: number }

export function tileUrl(template: string, { zoom, x, y }: TileAddress): string {
  const count = 2 ** zoom
  const parts: Record<string, number> = { z: zoom, x: ((x % count) + count) % count, y, '-y': count - 1 - y }
  return template.replace(/{(z|x|-?y)}/g, (_, name: string) => String(parts[name]))
}

/** Returns the wait in milliseconds. The header holds either seconds or a date. */
function retryAfterOf(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? ''
  const wait = /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now()
  return wait > 0 ? wait : undefined
}

function resultOfStatus(status: number, headers: Headers): TileResult {
  if (status === 404) return { kind: 'missing' }
  if (status !== 408 && status !== 429 && status < 500) return { kind: 'refused', status }
  const problem = `The server answered with status ${status}. It will be asked for again later.`
  return { kind: 'failed', problem, isTransient: true, retryAfter: retryAfterOf(headers) }
}

/** One attempt to fetch and decode a tile. It never rejects. */
export async function requestTile(url: string, io: TileIo, signal: AbortSignal): Promise<TileResult> {
  const limits = { stallSeconds: STALL_SECONDS, maxBytes: MAX_TILE_MEBIBYTES * 2 ** 20 }
  const result = await download(url, { fetch: io.fetch, signal, ...limits })
  switch (result.kind) {
    case 'refused':
      return resultOfStatus(result.status, result.headers)
    case 'unreachable':
    case 'cut': {
      const problem = 'The request failed. Check tiles.url and the connection, and that the server allows CORS.'
      return { kind: 'failed', problem, cause: result.cause, isTransient: true }
    }
    case 'too large':
      return { kind: 'failed', problem: `It is larger than the limit of ${MAX_TILE_MEBIBYTES} MiB. Check tiles.url.` }
    case 'stalled':
    case 'aborted':
      return {
        kind: 'failed',
        problem: `The server gave no answer in ${STALL_SECONDS} s. It will be asked again later.`,
      }
  }
  try {
    const data = result.status === 204 ? undefined : await io.decode(result.bytes)
    return data ? { kind: 'loaded', data } : { kind: 'missing' }
  } catch (cause) {
    return { kind: 'failed', problem: (cause as Error).message, cause }
  }
}
