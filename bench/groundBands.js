import { Vector3 } from 'three'
import { HEIGHT, WIDTH } from './Stage.jsx'

/** For each band of metres from the camera along flat ground, the mean of `read(r, g, b)` over its pixels. */
export function meanByBand(stage, bands, read) {
  const pixels = stage.readPixels()
  const eye = stage.camera.position
  const sums = bands.map(([near, far]) => ({ near, far, count: 0, total: 0 }))
  const ray = new Vector3()

  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    const [x, y] = [(i % WIDTH) + 0.5, Math.floor(i / WIDTH) + 0.5]
    ray
      .set((2 * x) / WIDTH - 1, (2 * y) / HEIGHT - 1, 0)
      .unproject(stage.camera)
      .sub(eye)
    const distance = (Math.hypot(ray.x, ray.z) * eye.y) / -ray.y
    const band = sums.find(({ near, far }) => distance >= near && distance < far)
    if (!band) continue
    band.count++
    band.total += read(pixels[4 * i], pixels[4 * i + 1], pixels[4 * i + 2])
  }
  return sums.map(({ count, total }) => total / count)
}
