import { isLiveValue } from '../../core/description/isLiveValue'
import { hashText } from '../../core/hash'

/** Only this many evenly spaced items of a long array are hashed, so that a heightmap costs little. */
const SAMPLES = 256

function outline(value: unknown): unknown {
  if (isLiveValue(value)) return 'live'
  if (typeof value !== 'object' || value === null || value instanceof URL) return value
  if (value instanceof Blob) return value.size
  if (value instanceof ArrayBuffer) return outline(new Uint8Array(value))
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = value as ArrayLike<unknown>
    const step = Math.max(1, items.length / SAMPLES)
    const length = Math.min(items.length, SAMPLES)
    return [items.length, Array.from({ length }, (_, index) => outline(items[Math.floor(index * step)]))]
  }
  return Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, item]) => [key, outline(item)])
}

/** A hash that is equal for equal props, across page loads too. Saved work holds these, so the rule must not change. */
export function fingerprint(value: unknown): number {
  return hashText(0, JSON.stringify([outline(value)]))
}
