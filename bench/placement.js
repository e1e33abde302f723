import { createLandscape } from 'sward/core'
import { SPECIES } from './ecosystemSpecies.js'

const GRASS = { name: 'grass', kind: 'grass' }
const FOLIAGE = SPECIES.map((type) => ({ name: type, type }))

const WARM_UP_MS = 500
const TIMED_MS = 3000

/** How fast one core places the plants of the ecosystem scene. */
export function measurePlacement() {
  return {
    rows: [
      { name: 'plants a second, grass and six species', sward: plantsPerSecond([GRASS, ...FOLIAGE], 16), atLeast: 1e6 },
      { name: 'plants a second, the six species alone', sward: plantsPerSecond(FOLIAGE, 64) },
    ],
  }
}

function plantsPerSecond(plants, squareSize) {
  const landscape = createLandscape({ layers: [{ name: 'meadow', plants }] })
  let square = 0

  // Every square is new ground, so that no cache can answer for it.
  function placeFor(milliseconds) {
    const start = performance.now()
    let placed = 0
    for (; performance.now() - start < milliseconds; square++) {
      const [minX, minZ] = [(square % 32) * squareSize, Math.floor(square / 32) * squareSize]
      const box = { minX, minZ, maxX: minX + squareSize, maxZ: minZ + squareSize }
      for (const { name } of plants) placed += landscape.plantsIn(name, box).length
    }
    return (placed / (performance.now() - start)) * 1000
  }

  placeFor(WARM_UP_MS)
  return placeFor(TIMED_MS)
}
