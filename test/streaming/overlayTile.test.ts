import { Triangle, Vector3 } from 'three'
import { expect, test } from 'vitest'
import { makePlan } from '../../src/core/plan/makePlan'
import { World } from '../../src/core/World'
import { overlayTileOf } from '../../src/features/ground/overlay/overlayTile'
import { groundTileRegion } from '../../src/streaming/jobs/groundGrid'
import { runJob } from '../../src/streaming/jobs/runJob'

const BED = { center: [6, 9], radius: 2, feather: 0 }
const GRASS = { kind: 'grass', density: 5 }

/** Returns the overlay of the tile whose corner is the origin. */
function overlayOf(description, takesSnow = false) {
  const { plan, assets } = makePlan(description, { masks: new Map() })
  const world = new World(plan, assets)
  const region = groundTileRegion(world.ground.lattice, 0, 0, 0)
  const tile = overlayTileOf(runJob(world, { kind: 'ground', level: 0, i: 0, j: 0 }), region, 'layer', takesSnow)
  return tile && { ...tile, region }
}

/** Returns the faces that are drawn where no snow lies, as seen from above. */
function paintedFaces({ positions, indices, groupEnds: [start, end] }) {
  const corner = (at) => new Vector3().fromArray(positions, 3 * indices[start + at]).setY(0)
  return Array.from(
    { length: (end - start) / 3 },
    (_, at) => new Triangle(...[0, 1, 2].map((to) => corner(3 * at + to))),
  )
}

test.for([
  ['flat', { height: 0 }],
  ['sloping', { height: (x) => 0.25 * x }],
  ['hilly', { hills: { height: 3, scale: 20 } }],
])('on %s ground, the overlay holds all of a bed of grass and little else', ([, ground]) => {
  const tile = overlayOf({ ...ground, layers: [{ areas: [BED], plants: [GRASS] }] })
  const faces = paintedFaces(tile)
  expect(faces.reduce((sum, face) => sum + face.getArea(), 0)).toBeLessThan(4 * Math.PI * BED.radius ** 2)
  for (let step = 0; step < 60; step++) {
    const rim = new Vector3(6 + 2.1 * Math.cos(step), 0, 9 + 2.1 * Math.sin(step))
    expect(faces.some((face) => face.containsPoint(rim))).toBe(true)
  }
})

test('flat ground that is all grass keeps its two triangles', () => {
  expect(paintedFaces(overlayOf({ height: 0, layers: [{ plants: [GRASS] }] }))).toHaveLength(2)
})

test('a tile on which no grass grows has no overlay, or only bare faces for the snow', () => {
  const bare = { height: 0, layers: [{ color: 'tan', plants: [{ ...GRASS, population: () => 0 }] }] }
  expect(overlayOf(bare)).toBeUndefined()
  const [bareFaces, paintedFaces, paintedSkirts] = overlayOf(bare, true).groupEnds
  expect([bareFaces, paintedFaces, paintedSkirts]).toEqual([6, 6, 6])
})
