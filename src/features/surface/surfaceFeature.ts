import type { Feature } from '../../engine/Feature'
import { SurfaceTracker } from './SurfaceTracker'

/** Makes the user's own object the ground. */
export const surfaceFeature: Feature = {
  name: 'surface',
  stage: 'ground',
  createSource({ root, onChange }) {
    const tracker = new SurfaceTracker({ onChange })
    const poll = () => void (root.parent && tracker.update(root.parent))
    return {
      describe(input) {
        tracker.source = input.options.surface
        poll()
        return { ...input, surfaceMesh: tracker.mesh }
      },
      poll,
      beforeQuery: poll,
      queryPoint: (query, x, z) => tracker.queryPoint(query, x, z),
      placeGround: (matrix) => root.parent && tracker.follow(root.parent, matrix),
    }
  },
}
