/** A place where a plant may stand. One object is reused for every candidate, so copy what you keep. */
export class Site {
  // Fields that hold fractions start as fractions, so that V8 stores them as doubles from the start.
  x = 0.5
  y = 0.5
  z = 0.5
  /** The ground's smooth unit normal. */
  normalX = 0.5
  normalY = 0.5
  normalZ = 0.5
  /** The height at which noise is read: 0 on a heightfield, so that reshaping the ground changes no plant. */
  noiseY = 0.5
  /** Square metres of ground for each square metre of map. */
  stretch = 1.5
  /** The candidate's threshold, in plants per m²: a plant stands here if the local density is higher than this. */
  rank = 0.5
  /** The lowest `density` prop at which this plant exists. A level of detail holds the plants below some order. */
  order = 0.5
  /** Seeds everything random about the plant. */
  key = 0
  /** Three numbers that tell this candidate from every other of its plant. */
  idA = 0
  idB = 0
  idC = 0
  /** On a surface: the triangle, and the weights of its second and third corners. */
  triangle = 0
  weightB = 0.5
  weightC = 0.5
  /**
   * The yaw, scale and variant that a point of a `points` population gives, or the heading of an `along` population's
   * path.
   */
  fixed: { yaw?: number; heading?: number; scale?: number; variant?: number } | undefined = undefined

  setNormal(x: number, y: number, z: number): void {
    const length = Math.sqrt(x * x + y * y + z * z)
    this.normalX = length > 0 ? x / length : 0
    this.normalY = length > 0 ? y / length : 1
    this.normalZ = length > 0 ? z / length : 0
  }
}
