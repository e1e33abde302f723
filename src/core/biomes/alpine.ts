import { allOf, below, clearOf, stands, steeperThan, thinnerUnder, under } from './places'
import type { Biome, Recipe } from './Recipe'
import { bareGround, deadwood, drifts, edgeShrubs, ferns, forestFloor, reeds, rocks, treeLimit } from './sharedParts'

const TREES = ['spruce', 'pine', 'birch']

/** Flowery pasture on the valley floor, dark spruce on its sides, and then turf, scree and snow. */
export const alpine: Biome = {
  lines: { treeLine: 480, snowLine: 700 },
  compose(lines) {
    // Woods keep to the slopes. On level ground they stand in groves, with single trees around them. These numbers
    // leave the view from the origin of the mountains open with the seeds 0 and 1, which most people will see.
    const offPasture = { ...steeperThan(8.5, 12), scale: 31 }
    const plants: Recipe['plants'] = [
      {
        name: 'grass',
        kind: 'grass',
        height: 0.34,
        width: 0.018,
        color: '#3f6628',
        tipColor: '#8fae52',
        seedHeads: 0.04,
        rule: thinnerUnder(TREES),
      },
      {
        name: 'spruce',
        type: 'spruce',
        population: stands(0.82, 260),
        fadeDistance: 3200,
        rule: allOf(treeLimit(lines), offPasture),
      },
      {
        name: 'pine',
        type: 'pine',
        density: 0.007,
        population: stands(0.4, 140),
        fadeDistance: 2400,
        rule: allOf(below(1.15 * lines.treeLine, -40), offPasture),
      },
      {
        name: 'birch',
        type: 'birch',
        density: 0.008,
        population: stands(0.1, 75),
        fadeDistance: 2000,
        rule: below(0.4 * lines.treeLine),
      },
      edgeShrubs(TREES, 0.04, [0.6, 1.7]),
      ferns(TREES, 0.35),
      {
        name: 'bilberry',
        type: 'heather',
        variants: [0, 1, 0],
        density: 1.2,
        population: stands(0.45, 9),
        rule: under(TREES),
      },
      {
        name: 'lupin',
        type: 'lupin',
        variants: [1, 0],
        density: 1.1,
        scale: [0.55, 1.05],
        population: stands(0.13, 9),
        rule: clearOf(TREES),
      },
      drifts('buttercup', 0.3, 22, TREES),
      drifts('daisy', 0.22, 13, TREES),
      deadwood(TREES),
      ...rocks(1),
      reeds,
    ]
    const bare = bareGround(lines, plants, TREES, { shore: ['scree', 0.4], rock: '#797d7c' })
    return { plants, grounds: [...forestFloor(TREES, '#7d6e52', '#627639'), ...bare] }
  },
}
