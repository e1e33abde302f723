/** A function or a three.js object, which no file can hold and no copy can stand in for. */
export function isLiveValue(value: unknown): boolean {
  if (typeof value === 'function') return true
  return typeof value === 'object' && value !== null && ('isObject3D' in value || 'isTexture' in value)
}
