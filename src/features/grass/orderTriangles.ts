/** A renderer that runs on the CPU shades this many consecutive indices at once, whenever the first is a new vertex. */
const LANES = 4
/** A triangle moves ahead of at most three others, so a GPU's vertex cache serves the new order as well as the old. */
const CHOICES = 4

/**
 * Reorders triangles, and rotates their corners, so that new vertices come in unbroken groups of four. In the order of
 * a strip, half of each group would be vertices that are already shaded. Each triangle keeps its winding.
 */
export function orderTriangles(indices: readonly number[]): number[] {
  const waiting = [...indices]
  const ordered: number[] = []
  const shaded = new Set<number>()
  while (waiting.length > 0) {
    let best = { first: 0, corners: [0], waste: Infinity }
    for (let at = 0; at < Math.min(waiting.length, 3 * CHOICES); at++) {
      const first = at - (at % 3)
      const corners = [0, 1, 2].map((corner) => waiting[first + ((at + corner) % 3)])
      let count = shaded.size
      let waste = 0
      for (const vertex of corners) {
        if (!shaded.has(vertex)) count++
        else if (count % LANES > 0) waste++
      }
      // Between equals, the one that leaves the fewest lanes to fill is the better start for the next.
      waste += (LANES - 1 - ((count - 1) % LANES)) / LANES
      if (waste < best.waste) best = { first, corners, waste }
    }
    waiting.splice(best.first, 3)
    ordered.push(...best.corners)
    for (const vertex of best.corners) shaded.add(vertex)
  }
  return ordered
}
