/** Whether the value is a function or a three.js object. These cannot be saved or copied. */
export function isLiveValue(value: unknown): boolean {
  if (typeof value === 'function') return true
  return typeof value === 'object' && value !== null && ('isObject3D' in value || 'isTexture' in value)
}
