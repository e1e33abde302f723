// Math.cos and Math.acos differ between engines in their last bits. These series do not.

export function cosDegrees(degrees: number): number {
  const radians = (degrees * Math.PI) / 180
  let term = 1
  let sum = 1
  for (let order = 2; order <= 48; order += 2) {
    term *= (-radians * radians) / (order * (order - 1))
    sum += term
  }
  return sum
}

/** Returns the slope, 0..180°, of a surface whose unit normal has this Y. It is accurate to 0.005°. */
export function slopeDegrees(normalY: number): number {
  const y = Math.min(1, Math.abs(normalY))
  const radians = Math.sqrt(1 - y) * (1.5707288 + y * (-0.2121144 + y * (0.074261 - 0.0187293 * y)))
  const degrees = (radians * 180) / Math.PI
  return normalY < 0 ? 180 - degrees : degrees
}
