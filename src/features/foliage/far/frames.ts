import { OrthographicCamera, Vector3 } from 'three'
import type { PlantPart } from '../../../species/PlantModel'

/** The rings of directions from which a tree is pictured: degrees above the horizon, and frames. See `frames.glsl`. */
const RINGS = [
  [0, 8],
  [27, 7],
  [54, 4],
  [90, 1],
].map(([degrees, count]) => ({ elevation: (degrees * Math.PI) / 180, count }))

export const FRAMES = RINGS.flatMap(({ elevation, count }) =>
  Array.from({ length: count }, (_, index) => ({ elevation, azimuth: (2 * Math.PI * index) / count })),
)

/** The first frames show the tree from the side. */
export const SIDE_FRAMES = RINGS[0].count

/** Frames are this much larger than the tree, so that their edges are clear. */
const MARGIN = 1.04

/**
 * The upright cylinder around a tree, in metres. Frames show the tree scaled so that this has a radius and a half height
 * of 1, which fills them whatever the tree's proportions.
 */
export interface Outline {
  radius: number
  halfHeight: number
  middle: number
  /** Half the height of a frame, at that scale. A cylinder seen from above its rim looks taller than it is. */
  frameHeight: number
}

export function measureOutline(parts: PlantPart[]): Outline {
  const forEachVertex = (visit: (across: number, y: number) => void) => {
    for (const { position } of parts.map(({ geometry }) => geometry.attributes))
      for (let index = 0; index < position.count; index++)
        visit(Math.sqrt(position.getX(index) ** 2 + position.getZ(index) ** 2), position.getY(index))
  }
  let [widest, bottom, top, frameHeight] = [0, Infinity, -Infinity, 1]
  forEachVertex((across, y) => {
    widest = Math.max(widest, across)
    bottom = Math.min(bottom, y)
    top = Math.max(top, y)
  })
  const radius = MARGIN * Math.max(widest, (top - bottom) / 100, 1e-3)
  const halfHeight = MARGIN * Math.max((top - bottom) / 2, radius / 100)
  const middle = (bottom + top) / 2
  for (const { elevation } of RINGS) {
    const [sine, cosine] = [Math.sin(elevation) / radius, Math.cos(elevation) / halfHeight]
    forEachVertex((across, y) => {
      frameHeight = Math.max(frameHeight, MARGIN * (Math.abs(y - middle) * cosine + across * sine))
    })
  }
  return { radius, halfHeight, middle, frameHeight }
}

/** Returns the camera that takes one frame of a tree that stands at the origin. */
export function frameCamera(outline: Outline, { elevation, azimuth }: (typeof FRAMES)[number]): OrthographicCamera {
  const { radius, halfHeight, middle, frameHeight } = outline
  const [sine, cosine] = [Math.sin(elevation), Math.cos(elevation)]
  const top = frameHeight / Math.hypot(sine / radius, cosine / halfHeight)
  const depth = 2 * Math.hypot(radius, halfHeight)
  const camera = new OrthographicCamera(-radius, radius, top, -top, 0, 2 * depth)
  camera.rotation.set(-Math.atan2(sine * halfHeight, cosine * radius), azimuth, 0, 'YXZ')
  camera.position.copy(new Vector3(0, 0, depth).applyEuler(camera.rotation)).y += middle
  camera.updateMatrixWorld()
  return camera
}
