import type { CameraView } from './CameraView'

/** Blended plants are sorted again after the camera moves this many metres, or turns by an angle with this sine. */
export const SLACK_METRES = 0.5
const SLACK_TURN = 0.1
/**
 * To keep the list complete between sorts, the frustum is widened by `SLACK_METRES` plus this share of the distance.
 */
export const SLACK_WIDENING = 1.2 * SLACK_TURN

/** Decides when the camera has moved or turned enough for blended plants to be sorted again. */
export class SortThreshold {
  /** It goes up each time that they must be sorted again. */
  revision = 0
  private readonly planes = new Float64Array(24)
  /** The x, y, z and detail of the viewpoint at the last sort. */
  private readonly place = new Float64Array(4).fill(Infinity)

  update({ sortOrigin: view, frustum }: CameraView): void {
    const values = frustum.planes
    const { planes, place } = this
    const moved = (view.x - place[0]) ** 2 + (view.y - place[1]) ** 2 + (view.z - place[2]) ** 2
    let hasChanged = moved > SLACK_METRES ** 2 || view.detail !== place[3]
    for (let at = 0; at < 16; at += 4) {
      const x = values[at] - planes[at]
      const y = values[at + 1] - planes[at + 1]
      const z = values[at + 2] - planes[at + 2]
      const shift = values[at + 3] - planes[at + 3] + x * view.x + y * view.y + z * view.z
      hasChanged ||= x * x + y * y + z * z > SLACK_TURN ** 2 || Math.abs(shift) > SLACK_METRES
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
