import type { TileAddress } from '../../core/raster'
import { sourceLabel } from '../../core/sourceLabel'
import { requestTile, tileUrl, type TileResult, type TileIo } from './requestTile'

export const MAX_REQUESTS = 6
export const MAX_ATTEMPTS = 4
/** Tiles that are kept though no longer wanted, in case the viewer turns back. */
export const SPARE_TILES = 16
/** The milliseconds before the first retry. The wait doubles with each attempt. */
const FIRST_BACK_OFF = 250
const BACK_OFF_AFTER_FAILURE = 30_000
/** A longer Retry-After than this is still obeyed, but the tiles stop counting as pending meanwhile. */
const LONGEST_AWAITED_PAUSE = 10_000
const LONGEST_TIMER = 2 ** 31 - 1

export interface QueuedTile extends TileAddress {
  /** A failed tile is retried now and then, but no longer counts as pending. */
  state: 'awaited' | 'loaded' | 'missing' | 'failed'
  data?: Float32Array
  /** The status with which the server last refused it. Refusals are reported together, by the queue's owner. */
  refusal?: number
  attempts: number
  notBefore: number
  request?: AbortController
}

export interface QueueHost extends TileIo {
  onChange(): void
  onError(error: Error): void
}

export const keyOf = ({ zoom, x, y }: TileAddress) => `${zoom}/${x}/${y}`

/** Fetches the wanted tiles a few at a time, tries again where that can help, and forgets the others. */
export class TileQueue {
  /** All known tiles, from the least recently wanted to the most. */
  readonly tiles = new Map<string, QueuedTile>()
  /** The wanted tiles, in the order in which they are requested. */
  wanted: QueuedTile[] = []
  /** Pixels along a side, known from the first tile. */
  tileSize: number | undefined
  private pausedUntil = 0
  private timer: ReturnType<typeof setTimeout> | undefined

  constructor(
    private readonly template: string,
    private readonly host: QueueHost,
  ) {}

  /** The number of wanted tiles that may still arrive soon. */
  get pending(): number {
    if (this.pausedUntil - performance.now() > LONGEST_AWAITED_PAUSE) return 0
    let count = 0
    for (const tile of this.wanted) count += Number(tile.state === 'awaited')
    return count
  }

  want(addresses: readonly TileAddress[]): void {
    const wanted = new Set<QueuedTile>()
    for (const address of addresses) {
      const key = keyOf(address)
      const tile = this.tiles.get(key) ?? { ...address, state: 'awaited', attempts: 0, notBefore: 0 }
      this.tiles.delete(key)
      this.tiles.set(key, tile)
      wanted.add(tile)
    }
    this.wanted = [...wanted]
    let spare = 0
    for (const [key, tile] of [...this.tiles].reverse()) {
      if (wanted.has(tile)) continue
      tile.request?.abort()
      tile.request = undefined
      if (tile.state === 'awaited' || ++spare > SPARE_TILES) this.tiles.delete(key)
    }
    this.dispatch()
  }

  dispose(): void {
    this.want([])
    this.tiles.clear()
  }

  private readonly dispatch = () => {
    clearTimeout(this.timer)
    const now = performance.now()
    let running = this.wanted.filter((tile) => tile.request).length
    let next = Infinity
    for (const tile of this.wanted) {
      if (running >= MAX_REQUESTS) break
      if (tile.request || tile.state === 'loaded' || tile.state === 'missing') continue
      const due = Math.max(tile.notBefore, this.pausedUntil)
      if (due > now) next = Math.min(next, due)
      else {
        running++
        void this.load(tile)
      }
    }
    if (next < Infinity) this.timer = setTimeout(this.dispatch, Math.min(next - now + 1, LONGEST_TIMER))
  }

  private async load(tile: QueuedTile): Promise<void> {
    const request = (tile.request = new AbortController())
    const url = tileUrl(this.template, tile)
    const result = this.checkSize(await requestTile(url, this.host, request.signal), tile.request === request)
    if (tile.request !== request) return
    tile.request = undefined
    const wasAwaited = tile.state === 'awaited'
    tile.refusal = result.kind === 'refused' ? result.status : undefined
    if (result.kind === 'refused') this.backOff(tile, {})
    else if (result.kind === 'failed') this.backOff(tile, result)
    else tile.state = result.kind
    if (result.kind === 'loaded') tile.data = result.data
    this.dispatch()
    this.host.onChange()
    if (result.kind !== 'failed' || !wasAwaited || tile.state !== 'failed') return
    const message = `Sward: cannot load the elevation tile ${sourceLabel(url)}. ${result.problem}`
    this.host.onError(new Error(message, { cause: result.cause }))
  }

  private checkSize(result: TileResult, isWanted: boolean): TileResult {
    if (result.kind !== 'loaded' || !isWanted) return result
    const side = Math.sqrt(result.data.length)
    this.tileSize ??= side
    const problem = `It is ${side} pixels wide, and the others are ${this.tileSize}. Serve tiles of one size.`
    return side === this.tileSize ? result : { kind: 'failed', problem }
  }

  private backOff(
    tile: QueuedTile,
    { isTransient, retryAfter = 0 }: { isTransient?: boolean; retryAfter?: number },
  ): void {
    const now = performance.now()
    // A rate limit applies to the whole client, so it pauses every request.
    this.pausedUntil = Math.max(this.pausedUntil, now + retryAfter)
    tile.attempts++
    if (!isTransient || tile.attempts >= MAX_ATTEMPTS || retryAfter > LONGEST_AWAITED_PAUSE) tile.state = 'failed'
    const wait =
      tile.state === 'failed' ? BACK_OFF_AFTER_FAILURE * tile.attempts : FIRST_BACK_OFF * 2 ** (tile.attempts - 1)
    tile.notBefore = now + wait
  }
}
