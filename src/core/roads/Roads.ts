import { Centerlines } from '../earthworks/Centerlines'
import type { Earthwork, Vertex } from '../ground/Earthwork'
import type { Course } from '../plan/EarthworksPlan'
import type { Region } from '../region'
import { ease, mix, saturate } from '../scalar'

/** The roads of all layers, as one network. */
export class Roads implements Earthwork {
  private readonly lines: Centerlines

  constructor(courses: readonly Course[]) {
    this.lines = new Centerlines(courses)
  }

  shape(vertex: Vertex): void {
    const { lines } = this
    if (!lines.sample(vertex.x, vertex.z, 0, true)) return
    let height = 0
    for (let index = 0; index < lines.count; index++) {
      const segment = lines.tree.found[index]
      // Each segment is extended along its slope, so that an even climb is one plane from edge to edge.
      height += segment.weight * segment.read(segment.course.y, segment.along / segment.length)
    }
    const { outside, banks, nearest } = lines
    if (outside > 0) banks.shape(vertex, mix(height, banks.target, ease(saturate((2 * outside) / nearest.radius))))
    else vertex.height = height
  }

  signature(region: Region): string {
    return this.lines.signature(region)
  }

  touches(region: Region): boolean {
    return this.lines.tree.within(region).length > 0
  }
}
