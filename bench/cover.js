import { MeshBasicMaterial } from 'three'
import { meanByBand } from './groundBands.js'

const KEY_COLOUR = '#ff00ff'

const BANDS = [
  [5, 15],
  [15, 40],
  [40, 80],
]

/** The sky takes the key colour too, or a hole in the ground would pass for grass. */
export function keyedGround(terrainProps) {
  const material = new MeshBasicMaterial({ color: KEY_COLOUR, toneMapped: false })
  // Only blades may count as cover, so their colour is not laid on the ground.
  return { terrainProps: { ...terrainProps, material, tintSurface: false }, background: KEY_COLOUR }
}

/** For each band of flat ground in the key colour, the share of its pixels that something hides. */
export function measureCover(stage, bands = BANDS) {
  const covers = meanByBand(stage, bands, (r, g, b) => Number(!(r > 240 && g < 16 && b > 240)))
  return covers.map((cover, index) => ({ band: `${bands[index].join('–')} m`, cover }))
}
