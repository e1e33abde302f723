import { Foliage, GrassLayer, Terrain, Wind } from 'sward'

export const [RED, GREEN, BLUE, WHITE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
  [0, 0, 0, 0],
]

/** A PNG. `colorAt` gets shares of the image, from its top left. */
export function imageUrl(colorAt: (x: number, y: number) => number[], width = 64, height = width): string {
  const canvas = Object.assign(document.createElement('canvas'), { width, height })
  const image = new ImageData(width, height)
  for (let at = 0; at < width * height; at++)
    image.data.set(colorAt(((at % width) + 0.5) / width, (Math.floor(at / width) + 0.5) / height), at * 4)
  canvas.getContext('2d').putImageData(image, 0, 0)
  return canvas.toDataURL()
}

/** A white square with a clear rim. */
export const PANEL = imageUrl((x, y) => (Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) < 0.47 ? WHITE : CLEAR))

/** An upright square metre that faces +Z. */
export const QUAD = {
  positions: [-0.5, 0, 0, 0.5, 0, 0, 0.5, 1, 0, -0.5, 1, 0],
  uvs: [0, 1, 1, 1, 1, 0, 0, 0],
  indices: [0, 1, 2, 0, 2, 3],
}

/** Level, windless and with no ground drawn, unless the props say otherwise. */
export const still = (children, props = {}) => (
  <Terrain height={0} size={64} drawGround={false} workers={0} {...props}>
    <Wind strength={0} />
    {children}
  </Terrain>
)

export const standingAt = (...points: number[][]) => ({
  technique: 'points' as const,
  points: points.map(([x, z, yaw = 0]) => ({ position: [x, z], yaw })),
})

const ONE = standingAt([0, 0])
const EVEN = { scale: 1, clumping: 0, patchiness: 0 }

/** Each draws a square metre that faces +Z at the origin. */
export const SQUARES = {
  grass: (props) => <GrassLayer variant="cards" map={PANEL} height={1} population={ONE} {...EVEN} {...props} />,
  foliage: (props) => <Foliage shape={QUAD} map={PANEL} scale={1} population={ONE} {...props} />,
}

/** Views of that square, and of the ground around it with −Z at the top. */
export const FROM_THE_FRONT = { size: [96, 96], eye: [0, 0.5, 1.3], target: [0, 0.5, 0] }
export const fromAbove = (metres: number) => ({ size: [96, 96], eye: [0.01, metres, 0.02], target: [0.01, 0, 0] })

/** A small window of the picture around a point of the world. */
export function around(view, point: number[], reach = 0.04) {
  const [x, y] = view.project(point)
  const { width, height } = view.state.size
  return { left: x / width - reach, right: x / width + reach, top: y / height - reach, bottom: y / height + reach }
}

/** The pixels that an `<OverdrawView step={1}>` on black has counted. */
export function overdrawOf(picture) {
  const [discarded, kept] = [0, 1].map((channel) =>
    picture.pixels().reduce((sum, { color }) => sum + color[channel], 0),
  )
  return { discarded, kept, shaded: discarded + kept }
}
