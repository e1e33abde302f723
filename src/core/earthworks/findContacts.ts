import { Centerlines, Segment } from './Centerlines'
import type { Route } from './stations'

/** Two courses meet where their centre lines are closer than this many times the sum of their radii. */
const CONTACT = 1.15
/** A course meets itself where the distance along it is this many times the straight distance. */
const DOUBLED_BACK = 1.6

/** A station that lies beside or on another course, or another part of its own. */
export interface Contact {
  route: number
  station: number
  otherRoute: number
  /** The nearest segment of the other course. */
  segment: Segment
  /** Metres from that segment's start to the station, along its direction. */
  along: number
}

/** Finds junctions, crossings, confluences and the insides of hairpins. */
export function findContacts(routes: readonly Route[]): Contact[] {
  const { tree } = new Centerlines(routes.map(({ course }) => course))
  const indices = new Map(routes.map(({ course }, index) => [course, index]))
  const contacts: Contact[] = []
  routes.forEach(({ course, along, step }, route) => {
    for (let station = 0; station < along.length; station++) {
      const [x, z, radius] = [course.x[station], course.z[station], course.radius[station]]
      const count = tree.findNear(x, z, CONTACT * radius, false)
      for (let index = 0; index < count; index++) {
        const segment = tree.found[index]
        segment.measure(x, z)
        if (segment.distance >= CONTACT * (radius + segment.radius)) continue
        const way = segment.course === course ? along[segment.index] + segment.share * segment.length : Infinity
        if (Math.abs(way - along[station]) <= DOUBLED_BACK * segment.distance + step) continue
        if (isNearestOfItsStretch(segment, x, z))
          contacts.push({ route, station, otherRoute: indices.get(segment.course)!, segment, along: segment.along })
      }
    }
  })
  return contacts
}

function isNearestOfItsStretch({ course, index, share }: Segment, x: number, z: number): boolean {
  // Of two segments whose nearest point is their common station, the later one counts.
  if (share === 1) return index === course.x.length - 2
  if (share > 0 || index === 0) return true
  const before = new Segment(course, index - 1)
  before.measure(x, z)
  return before.share === 1
}
