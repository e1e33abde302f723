import { Vector3 } from 'three'
import { expect, test } from 'vitest'
import { GRID, HeightGrid } from '../../src/features/daylight/HeightGrid'
import { writeShadowHeights } from '../../src/features/daylight/shadowHeights'

const ENDLESS = { originX: 0, originZ: 0, cellX: 1, cellZ: 2, cellsX: null, cellsZ: null }

function groundOf(height, lattice = ENDLESS) {
  const ground = {
    lattice,
    samples: 0,
    sample: (i, j) => (
      ground.samples++,
      height(lattice.originX + i * lattice.cellX, lattice.originZ + j * lattice.cellZ)
    ),
  }
  return ground
}

function read(ground, viewer, grid = new HeightGrid()) {
  if (ground) grid.setGround(ground)
  grid.follow(viewer, 5000)
  while (grid.isReading) grid.readRow()
  return grid
}

/** Returns a function that says how far under the shadows' height the ground lies at a place. */
function shade(grid, toSun) {
  const out = new Float32Array(2 * GRID * GRID)
  writeShadowHeights(grid, toSun, out)
  return (x, z) => {
    const { place, heights, lowest } = grid
    const at = Math.round((z - place.z) / place.cellZ) * GRID + Math.round((x - place.x) / place.cellX)
    return out[2 * at] - (heights[at] - lowest)
  }
}

const mesa = (x, z) => 700 + (Math.hypot(x, z) < 400 ? 300 : 0)

test.for([0, 20, 45, 100, 160, 180, 215, 270, 330])(
  'a mesa shades the land behind it, with the sun at %d°',
  (degrees) => {
    const [x, z] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)]
    const depthAt = shade(read(groundOf(mesa), { x: 0, z: 0 }), new Vector3(x, 0.2, z).normalize())
    // The shadow is 1,500 m long, from the mesa's far edge.
    expect([-1000, 0, 600, 1500, 2300].map((far) => depthAt(-x * far, -z * far) > 0)).toEqual([
      false,
      false,
      true,
      true,
      false,
    ])
    expect(depthAt(-x * 900, -z * 900)).toBeGreaterThan(160)
    expect(depthAt(-x * 900, -z * 900)).toBeLessThan(220)
    expect(depthAt(-x * 900 + z * 900, -z * 900 - x * 900)).toBeLessThan(0)
  },
)

test('a sun overhead or on the horizon leaves level ground lit', () => {
  const grid = read(
    groundOf(() => 50),
    { x: 0, z: 0 },
  )
  for (const toSun of [new Vector3(0, 1, 0), new Vector3(1, -0.02, 0)])
    expect(shade(grid, toSun)(10, 10)).toBeLessThan(0)
})

test('a moving viewer reads only the new heights, and gets the grid that a fresh start would', () => {
  const height = (x, z) => x * 0.1 + Math.sin(z / 70)
  const ground = groundOf(height)
  const grid = read(ground, { x: 0, z: 0 })
  ground.samples = 0
  read(undefined, { x: 30, z: 30 }, grid)
  expect(ground.samples).toBe(0)
  read(undefined, { x: -400, z: 30 }, grid)
  expect(ground.samples).toBe(16 * GRID)
  const fresh = read(groundOf(height), { x: -400, z: 30 })
  expect(grid.place).toEqual(fresh.place)
  expect(grid.heights.every((value, at) => value === fresh.heights[at])).toBe(true)
})

test('a ground that changes while it is read is shown, and then read again', () => {
  const grid = new HeightGrid()
  for (let row = 0; row < GRID; row++) {
    grid.setGround(groundOf(() => row))
    grid.follow({ x: 0, z: 0 }, 5000)
    grid.readRow()
  }
  expect([grid.revision, grid.highest, grid.isOutdated]).toEqual([1, 0, true])
  read(undefined, { x: 0, z: 0 }, grid)
  expect([grid.lowest, grid.isOutdated]).toEqual([GRID - 1, false])
})

test('a small ground is held whole wherever the viewer is, and is never read beyond its edge', () => {
  const lattice = { originX: -300, originZ: -50, cellX: 1, cellZ: 1, cellsX: 601, cellsZ: 100 }
  const grid = read(
    groundOf((x, z) => (x > 301 || z > 50 ? 1e6 : x), lattice),
    { x: 9000, z: -9000 },
  )
  expect([grid.lowest, grid.highest, grid.holdsWholeGround]).toEqual([-300, 301, true])
})
