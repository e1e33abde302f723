import { POPULATIONS, square } from './support'

/** The landscape that version1-mixed.swed was saved from. No plant or layer has a name of its own. */
export const MIXED = {
  seed: 5,
  hills: { height: 4, scale: 12 },
  layers: [
    {
      plants: [
        { density: 1, population: POPULATIONS.points, minSpacing: 1.1 },
        { density: 0.5 },
        { type: 'fern', population: POPULATIONS.rows },
        { kind: 'grass', density: 2 },
      ],
    },
    { areas: [] },
    { areas: [{ center: [8, 8], radius: 3 }] },
  ],
}

export const MIXED_PLANTS = ['foliage', 'foliage2', 'fern', 'grass']

/** The ground, and all of each plant but its id. */
export function contentsOf(landscape) {
  const plants = MIXED_PLANTS.map((name) =>
    landscape
      .plantsIn(name, square(25))
      .map((plant) => JSON.stringify({ ...plant, id: undefined }))
      .sort(),
  )
  return {
    counts: plants.map(({ length }) => length),
    text: String([plants, landscape.heightfield(square(25)).args[2]]),
  }
}
