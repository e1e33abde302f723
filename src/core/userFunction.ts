export type PointFunction = (x: number, z: number) => number

/** Wraps a user's function so that a throw or a result that is no number is reported with its coordinates. */
export function checked(label: string, read: PointFunction): PointFunction {
  return (x, z) => {
    let value: number
    try {
      value = read(x, z)
    } catch (cause) {
      throw new Error(`Sward: ${label} threw at x = ${x}, z = ${z}: ${String(cause)}. Make it work everywhere.`, {
        cause,
      })
    }
    if (Number.isFinite(value)) return value
    throw new Error(`Sward: ${label} returned ${value} at x = ${x}, z = ${z}. Return a finite number everywhere.`)
  }
}
