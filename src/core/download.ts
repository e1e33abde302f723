import { concatenate } from './concatenate'

export type Fetch = (url: string, init: { signal: AbortSignal }) => Promise<Response>

export interface DownloadOptions {
  fetch?: Fetch
  signal?: AbortSignal
  /** How long the server may send nothing. A download that keeps arriving can take any time. */
  stallSeconds: number
  maxBytes: number
}

export type Download =
  | { kind: 'loaded'; bytes: Uint8Array; status: number }
  | { kind: 'refused'; status: number; headers: Headers }
  | { kind: 'unreachable' | 'cut'; cause: unknown }
  | { kind: 'stalled' | 'too large' | 'aborted' }

async function readBody(response: Response, maxBytes: number, signal: AbortSignal, onData: () => void) {
  const reader = response.body?.getReader()
  signal.addEventListener('abort', () => reader?.cancel().catch(() => {}))
  if (Number(response.headers.get('content-length')) > maxBytes) return undefined
  // A compressed or chunked response does not state its size beforehand, so the bytes are counted too.
  const chunks: Uint8Array[] = []
  let length = 0
  for (let chunk; (chunk = (await reader?.read())?.value); chunks.push(chunk)) {
    if ((length += chunk.length) > maxBytes) return undefined
    onData()
  }
  return concatenate(chunks)
}

/** Fetches the bytes of a URL. It never rejects, and it ends even if a user's `fetch` ignores its signal. */
export function download(url: string, options: DownloadOptions): Promise<Download> {
  const { fetch: send = fetch, signal, stallSeconds, maxBytes } = options
  const request = new AbortController()
  let timer: ReturnType<typeof setTimeout> | undefined
  return new Promise<Download>((resolve) => {
    const restartTimer = () => {
      clearTimeout(timer)
      if (!request.signal.aborted) timer = setTimeout(() => resolve({ kind: 'stalled' }), stallSeconds * 1000)
    }
    const run = async (): Promise<Download> => {
      let response: Response | undefined
      try {
        response = await send(url, { signal: request.signal })
        const { ok, status, headers } = response
        if (!ok) return { kind: 'refused', status, headers }
        restartTimer()
        const bytes = await readBody(response, maxBytes, request.signal, restartTimer)
        return bytes ? { kind: 'loaded', bytes, status } : { kind: 'too large' }
      } catch (error) {
        // The error of a failed fetch can quote the whole URL, and causes get logged too.
        const mayHoldKey = /[?#@]|^data:/i.test(url)
        return { kind: response ? 'cut' : 'unreachable', cause: mayHoldKey ? undefined : error }
      }
    }
    signal?.addEventListener('abort', () => resolve({ kind: 'aborted' }))
    restartTimer()
    void run().then(resolve)
  }).then((result) => {
    clearTimeout(timer)
    if (result.kind !== 'loaded') request.abort()
    return result
  })
}
