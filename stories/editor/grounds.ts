import type { Heightmap } from 'sward/formats'
import { Box3, DoubleSide, Mesh, MeshStandardMaterial, Vector3, type Object3D } from 'three'
import { caveShape } from '../parts/rockShapes'
import { MEADOW, type Preview } from './Preview'

/** Metres, for a heightmap that does not say how large it is. */
const WIDTH = 200
const RELIEF = 36
const ROCK = { color: '#8a7f70', roughness: 1, shadowSide: DoubleSide }

/** A heightmap with no extent is scaled to fit, and so are its heights unless the user `hasGivenHeights`. */
export function onHeightmap(heightmap: Heightmap, hasGivenHeights: boolean): Preview {
  const { data, width, height, unit, size } = heightmap
  const low = data.reduce((least, sample) => Math.min(least, sample))
  const high = data.reduce((most, sample) => Math.max(most, sample))
  const facts = `${width} × ${height} samples, from ${+low.toFixed(2)} to ${+high.toFixed(2)} (${unit}).`
  if (size) return { landscape: { heightmap, datum: 'center', layers: MEADOW }, distance: WIDTH / 2, notes: [facts] }
  const fitted =
    unit === 'fraction' ? heightmap : { width, height, data: data.map((sample) => (sample - low) / (high - low || 1)) }
  const cell = WIDTH / (Math.max(width, height) - 1)
  return {
    landscape: {
      heightmap: fitted,
      size: [cell * (width - 1), cell * (height - 1)],
      heightRange: [0, (hasGivenHeights && high - low) || RELIEF],
      layers: MEADOW,
    },
    distance: 0.6 * WIDTH,
    notes: [`${facts} The file gives no extent, so it is shown ${WIDTH} m wide.`],
  }
}

export function onModel(surface: Object3D, notes: string[]): Preview {
  surface.traverse((part) => {
    // glTF's default material is fully metallic, which is black without an environment map.
    if (part instanceof Mesh && part.material.metalness === 1 && !part.material.metalnessMap)
      part.material.setValues(ROCK)
  })
  const box = new Box3().setFromObject(surface)
  surface.position.sub(box.getCenter(new Vector3()))
  return { landscape: { layers: MEADOW }, surface, distance: 0.6 * box.getSize(new Vector3()).length(), notes }
}

/** For plants that grow on walls or ceilings, which hills do not have. */
export function inCave(): Preview {
  const surface = new Mesh(caveShape(), new MeshStandardMaterial({ ...ROCK, emissive: '#4a443a' }))
  surface.position.set(0, -1.4, -14)
  surface.scale.set(1.2, 1, 2)
  return { landscape: { seed: 1 }, surface, distance: 1, notes: ['Shown in a cave, for its walls and ceiling.'] }
}

/** For a mask, which needs a finite ground to span. */
export const ON_FLAT_SQUARE: Preview = { landscape: { height: 0, size: 60, layers: MEADOW }, distance: 45, notes: [] }
