import { BoxGeometry, Mesh, MeshBasicMaterial, MeshStandardMaterial, Raycaster, Vector3 } from 'three'
import { isBlue, isMagenta, type Rgb } from '../support/Picture'
import type { TerrainView } from '../support/mountTerrain'

/** Flat blue ground. With the magenta background, every other pixel is a plant. */
export const BLUE_FLOOR = { height: 0, material: new MeshBasicMaterial({ color: 'blue' }), tintSurface: false }
export const isPlant = (color: Rgb) => !isMagenta(color) && !(isBlue(color) && color[2] === 255)

export const RED_GRASS = { color: 'red', tipColor: 'red', patchiness: 0, seedHeads: 0, density: 60, fadeDistance: 25 }

/** A plain box, to use as a plant's model. */
export const post = (width = 0.2, height = 1, color = 'red') =>
  new Mesh(new BoxGeometry(width, height, width, 1, 4), new MeshStandardMaterial({ color }))

/** Props that stand one plant of its natural size on each point. */
export const standingAt = (...points) =>
  ({ population: { technique: 'points', points }, scale: 1, rotation: 0 }) as const

export const around = (reach: number, x = 0, z = 0) => ({
  minX: x - reach,
  minZ: z - reach,
  maxX: x + reach,
  maxZ: z + reach,
})

/** Looks straight down on the origin, with −Z at the top of the picture. */
export const fromAbove = (height: number) => ({
  eye: [0.013, height, 0.037],
  target: [0.013, 0, 0.036],
  size: [128, 128],
})

/** The share of the pixels around a point of the world that match. */
export function shareNear(view: TerrainView, picture, point, matches, radius = 3): number {
  const [x, y] = view.project(point)
  const { width, height } = picture
  const window = {
    left: (x - radius) / width,
    right: (x + radius) / width,
    top: (y - radius) / height,
    bottom: (y + radius) / height,
  }
  return picture.share(matches, window)
}

/** The meshes that are drawn with a material. */
export function meshesWith(view: TerrainView, material): Mesh[] {
  const meshes = []
  view.state.scene.traverseVisible((object) => object.material === material && meshes.push(object))
  return meshes
}

/** The height of the triangles that are drawn at a spot. */
export function drawnHeight(meshes: Mesh[], x: number, z: number): number {
  return new Raycaster(new Vector3(x, 1000, z), new Vector3(0, -1, 0)).intersectObjects(meshes)[0].point.y
}
