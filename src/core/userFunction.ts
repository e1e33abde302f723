export type PointFunction = (x: number, z: number) => number

/** Wraps a user's function, so that an exception or a result that is not finite is reported with its coordinates. */
export function withFiniteCheck(label: string, read: PointFunction, plant?: string): PointFunction {
  // The error names its plant, because the tiles of the ground and of other plants call this function too.
  const failure = (text: string, options?: ErrorOptions) =>
    Object.assign(new Error(`Sward: ${label} ${text}`, options), { plant })
  return (x, z) => {
    let value: number
    try {
      value = read(x, z)
    } catch (cause) {
      throw failure(`threw at x = ${x}, z = ${z}: ${String(cause)}. Make it work everywhere.`, {
        cause,
      })
    }
    if (Number.isFinite(value)) return value
    throw failure(`returned ${value} at x = ${x}, z = ${z}. Return a finite number everywhere.`)
  }
}
