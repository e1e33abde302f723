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

/** Returns the turn about Y, in radians, that points the X axis in this direction on the map. */
export function yawToward(x: number, z: number): number {
  const length = Math.sqrt(x * x + z * z) || 1
  const degrees = slopeDegrees(x / length) * (z > 0 ? -1 : 1)
  // The sine of what is left over corrects the estimate.
  return (degrees * Math.PI) / 180 - (z * cosDegrees(degrees) + x * cosDegrees(degrees - 90)) / length
}
