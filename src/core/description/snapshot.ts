import { isLiveValue } from './isLiveValue'

/** A deep copy of a description's data. Functions, blobs and three.js objects are shared. */
export function snapshot<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value
  if (Array.isArray(value)) return value.map(snapshot) as T
  // A Node Buffer's own slice() would share its memory.
  if (value instanceof Uint8Array) return new Uint8Array(value) as T
  if (ArrayBuffer.isView(value) || value instanceof ArrayBuffer) return (value as unknown as Float32Array).slice() as T
  if (value instanceof URL) return new URL(value) as T
  if (value instanceof Blob || isLiveValue(value)) return value
  const copy = {} as T
  for (const key in value) copy[key] = snapshot(value[key])
  return copy
}
