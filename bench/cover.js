import { Vector3 } from 'three'
import { HEIGHT, WIDTH } from './Stage.jsx'

export const KEY_COLOUR = '#ff00ff'

/** Metres from the camera, along the ground. */
const BANDS = [
  [5, 15],
  [15, 40],
  [40, 80],
]

/** For each band of flat ground in the key colour, the share of its pixels that something hides. */
export function measureCover(stage) {
  const pixels = stage.readPixels()
  const eye = stage.camera.position
  const bands = BANDS.map(([near, far]) => ({ near, far, seen: 0, hidden: 0 }))
  const ray = new Vector3()

  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    const [x, y] = [(i % WIDTH) + 0.5, Math.floor(i / WIDTH) + 0.5]
    ray
      .set((2 * x) / WIDTH - 1, (2 * y) / HEIGHT - 1, 0)
      .unproject(stage.camera)
      .sub(eye)
    const distance = (Math.hypot(ray.x, ray.z) * eye.y) / -ray.y
    const band = bands.find(({ near, far }) => distance >= near && distance < far)
    if (!band) continue

    const isKey = pixels[4 * i] > 240 && pixels[4 * i + 1] < 16 && pixels[4 * i + 2] > 240
    band.seen++
    if (!isKey) band.hidden++
  }
  return bands.map(({ near, far, seen, hidden }) => ({ band: `${near}–${far} m`, cover: hidden / seen }))
}
