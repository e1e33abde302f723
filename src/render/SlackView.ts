import type { Viewpoint } from '../streaming/Viewpoint'
import type { Sight } from './Sight'

/** Metres, and the sine of the turn, after which blended plants are sorted again. */
const SLACK_METRES = 0.5
const SLACK_TURN = 0.1

/** Lets a sorted list stand until the camera has moved or turned enough to matter. */
export class SlackView {
  /** Counts the times that it has. */
  revision = 0
  private readonly planes = new Float64Array(24)
  private readonly place = new Float64Array(4).fill(Infinity)

  /** Metres by which to widen the view at a distance, so that the list stays complete meanwhile. */
  static margin(distance: number): number {
    return SLACK_METRES + 1.2 * SLACK_TURN * distance
  }

  update(view: Viewpoint, { planes: { values } }: Sight): void {
    const { planes, place } = this
    const moved = Math.hypot(view.x - place[0], view.y - place[1], view.z - place[2])
    let hasChanged = moved > SLACK_METRES || view.detail !== place[3]
    for (let at = 0; at < 16; at += 4) {
      const turn = Math.hypot(values[at] - planes[at], values[at + 1] - planes[at + 1], values[at + 2] - planes[at + 2])
      const shift =
        values[at + 3] -
        planes[at + 3] +
        (values[at] - planes[at]) * view.x +
        (values[at + 1] - planes[at + 1]) * view.y +
        (values[at + 2] - planes[at + 2]) * view.z
      hasChanged ||= turn > SLACK_TURN || Math.abs(shift) > SLACK_METRES
    }
    if (!hasChanged) return
    this.revision++
    planes.set(values)
    place[0] = view.x
    place[1] = view.y
    place[2] = view.z
    place[3] = view.detail
  }
}
