import type { PresetName } from '../../core/presets'

/** Which of a plant's pixels follow the month. The numbers must match `plant.glsl`. */
export const Leaves = {
  none: 0,
  /** Those that a tree's wind weights mark. */
  marked: 1,
  /** All but the brown ones. */
  bush: 2,
  /** The green ones. The rest are flowers, which are gone outside their months. */
  flowering: 3,
  /** The green ones. The rest are flowers, which are leaves outside their months. */
  floweringBush: 4,
}

/**
 * How one kind of plant changes through the year. Each colour is the one that a leaf of average brightness takes on.
 */
export interface Habit {
  leaves: number
  /** The months in which half of the plants are in leaf, have turned, and have dropped their leaves or withered. */
  months: readonly [leafOut: number, turn: number, fall: number]
  spring: string
  autumn: string | number
  winter: string
  /** 0..1: how fully it takes on the spring's colour, and those of the autumn and the winter. */
  freshness: number
  fading: number
  /** How far its autumn colour strays toward red and yellow. */
  variety: number
  dropsLeaves: boolean
  /** The share of its height that it keeps in the winter. */
  winterHeight: number
  /** The months in which its flowers open and close. A plant that has no flowers of its own gets white blossom. */
  bloom?: readonly [from: number, to: number]
  /** `snow` is 1 if snow settles on the plant. `sinking` is the share of the snow's depth by which it is buried. */
  snow: number
  sinking: number
  /** The metres in one unit of its model, and whether its faces have normals of their own, which flip on the back. */
  modelScale?: number
  hasFaceNormals?: boolean
}

export const BROADLEAF: Habit = {
  leaves: Leaves.marked,
  months: [4.1, 9.8, 11],
  spring: '#8aa63f',
  autumn: '#c2873a',
  winter: '#8a6444',
  freshness: 0.8,
  fading: 1,
  variety: 1,
  dropsLeaves: true,
  winterHeight: 1,
  snow: 1,
  sinking: 0,
}

export const EVERGREEN: Habit = {
  ...BROADLEAF,
  months: [4.8, 11, 11.5],
  autumn: '#66794e',
  winter: '#66794e',
  freshness: 0.2,
  fading: 0.35,
  variety: 0,
  dropsLeaves: false,
}

/** Rocks, dead wood and whatever else has no leaves. */
export const LIFELESS: Habit = { ...EVERGREEN, leaves: Leaves.none, freshness: 0, fading: 0 }

export const BUSH: Habit = {
  ...BROADLEAF,
  leaves: Leaves.bush,
  months: [3.7, 9.9, 11.1],
  autumn: '#a97b42',
  variety: 1.1,
  sinking: 0.5,
}

/** A small plant that withers where it stands. */
export const HERB: Habit = {
  ...BUSH,
  months: [4, 9.5, 10.8],
  autumn: '#ab8f4a',
  winter: '#857052',
  variety: 0.5,
  dropsLeaves: false,
  winterHeight: 0.6,
  sinking: 1,
}

const EVERGREEN_BUSH: Habit = { ...EVERGREEN, leaves: Leaves.bush, sinking: 0.5 }
const FLOWER: Habit = { ...HERB, leaves: Leaves.flowering, months: [3.9, 9, 10.1], winterHeight: 0, bloom: [4.6, 8.9] }

/** A built-in plant that is not listed is judged by its model, as the user's own are. */
export const SPECIES_HABITS: Partial<Record<string, Habit>> = {
  birch: { ...BROADLEAF, months: [3.8, 9.6, 10.8], autumn: '#c8a334', winter: '#a07c40', variety: 0.4 },
  beech: { ...BROADLEAF, months: [4.1, 9.8, 11.05], autumn: '#c88d3a', winter: '#9f6c40', variety: 0.9 },
  oak: { ...BROADLEAF, months: [4.4, 10, 11.35], spring: '#93a340', autumn: '#ad7a3c', variety: 0.7 },
  spruce: EVERGREEN,
  pine: EVERGREEN,
  palm: EVERGREEN,
  acacia: EVERGREEN,
  kapok: EVERGREEN,
  banana: EVERGREEN,
  thorn: EVERGREEN_BUSH,
  taro: EVERGREEN_BUSH,
  shrub: { ...BUSH, bloom: [3.9, 5.4] },
  hedge: { ...EVERGREEN_BUSH, freshness: 0.5, sinking: 0 },
  camellia: { ...EVERGREEN_BUSH, leaves: Leaves.floweringBush, bloom: [2.6, 7.8] },
  moss: { ...EVERGREEN_BUSH, sinking: 1 },
  vine: { ...EVERGREEN_BUSH, sinking: 0 },
  fern: { ...HERB, months: [4.3, 9.4, 10.7], autumn: '#b58840', winter: '#8c6a48', variety: 0.7, winterHeight: 0.4 },
  reed: { ...HERB, months: [4.6, 9.4, 11.2], autumn: '#bd9f50', winter: '#b29c6e', variety: 0.2, winterHeight: 0.92 },
  flower: FLOWER,
  lupin: { ...FLOWER, months: [4, 9.2, 10.5], bloom: [5.5, 8.2] },
  cottongrass: { ...FLOWER, autumn: '#a87a48', winterHeight: 0.45, bloom: [5.2, 8.5] },
  heather: { ...HERB, leaves: Leaves.floweringBush, autumn: '#b06e4a', winterHeight: 1, bloom: [6.4, 9.5] },
  leaves: { ...LIFELESS, sinking: 1 },
  rock: LIFELESS,
  deadwood: LIFELESS,
}

export const MEADOW: Habit = {
  ...HERB,
  months: [3.5, 8.5, 10.9],
  spring: '#6c933c',
  autumn: '#958960',
  winter: '#7b7159',
  freshness: 0.7,
  fading: 0.8,
  winterHeight: 0.65,
}

/** Wheat and savanna are ripe in their presets' own colours, so they are green earlier in the year. */
export const GRASS_HABITS: Partial<Record<PresetName, Habit>> = {
  lawn: { ...MEADOW, months: [3.2, 9, 11.5], freshness: 0.4, fading: 0.3, winterHeight: 0.9 },
  wheat: { ...MEADOW, months: [4.2, 8, 8.7], spring: '#587f34', autumn: '#927847', freshness: 1, winterHeight: 0.2 },
  savanna: { ...MEADOW, spring: '#64803a', autumn: '#8f7a4c', winter: '#80745a', winterHeight: 0.8 },
  tundra: { ...MEADOW, months: [4.6, 8.6, 10.3], autumn: '#a2704a', freshness: 0.4, fading: 0.7, winterHeight: 0.8 },
}
