import type { Range } from '../../core/description/types'
import type { TreeSize } from '../../core/species'
import type { Rgb, Stroke } from '../toolkit/paint'
import type { Bitmap } from '../toolkit/textures'
import type { Steps } from '../runInSlices'

/** All that tells one species from another. */
export interface TreeRecipe {
  /** `age` runs from 0 for the first variant to 1 for the last. */
  form(age: number, size: TreeSize): TreeForm
  bark: BarkPattern
  /** Multiplies the bark's colour on wood of this radius, at this share of the tree's height. */
  barkTone?(rise: number, radius: number): Rgb
  /** 0..1: how green the roots and the tops of logs are. */
  moss?: number
  /** Paints the picture of the leaf cards. Dead wood has none. */
  paintLeaves?(bitmap: Bitmap): Steps
  /** The colour of bare twigs, in sRGB. From afar they merge into blots, so it must pass for shade among the leaves. */
  twigColor: Rgb
  /** 0..1: how much sun shines through the leaves. */
  translucency: number
}

/** The shape of one variant. Heights are shares of the tree's height, and angles are in radians. */
export interface TreeForm {
  trunk: {
    /** The height at which it ends. */
    top: number
    /** Metres by which its top stands to one side. */
    lean: number
    /** Metres by which it winds from side to side. */
    winding: number
    /** How much wider it is at the ground, in radii. */
    flare: number
    /** 0..1: how deeply that flare is divided into roots. */
    roots: number
    /** Whether it ends in splinters at its full width. */
    isBroken?: boolean
  }
  crown?: CrownForm
  /** Leafless branches: how many, the heights at which they leave the trunk, and their length in metres. */
  deadBranches?: { count: number; heights: Range; length: number }
}

export interface CrownForm {
  /** The height at which it starts. */
  base: number
  /** Its radius at even steps from its base to its top, as shares of the widest. */
  profile: number[]
  /** The number of branch ends. Each carries a clump of leaves. */
  tips: number
  /** 0..1: how far inside the outline a tip can be. */
  depth: number
  /** 0..1: how deeply the outline is dented. */
  raggedness: number
  /** 0..1: how strongly the tips gather into a few masses, with gaps between them. */
  clumping: number
  /** The heights at which limbs can leave the trunk. */
  forks: Range
  /** The angle above level of the lowest limbs, and of the highest. */
  rise: Range
  /** Near 0, most branches fork from other branches. From 1 up, each has its own way from the trunk. */
  directness: number
  /** How far a branch bows upward, as a share of its reach. A negative one sags. */
  arch: number
  /** How crooked the branches are. */
  gnarl: number
  /** Without sprigs, each branch is one frond, as on a palm. */
  sprigs?: SprigForm
}

/** How the leaf cards stand on a branch. */
export interface SprigForm {
  perTip: number
  /** Metres from a card's base to its tip. */
  size: number
  /** Metres from the branch's end over which they grow. */
  along: number
  /** How far they turn aside from the branch, and how far up or down. */
  spread: readonly [sideways: number, vertical: number]
  /** How much they point downward. A negative value turns them up. */
  droop: number
  /** 0..1: the share of them that hang straight down. */
  hanging: number
  /** 0..1: how far they are from lying level. */
  roll: number
  /** The bare twig cards at each tip, which give the crown its shape when the leaves have fallen. */
  twigs: number
  /** Their size, as a multiple of the leaf cards'. @defaultValue 1.3 */
  twigSize?: number
}

/** A tiling pattern. Counts are of features across the tile and along it. Colours are sRGB. */
export interface BarkPattern {
  plates: readonly [across: number, along: number]
  /** The width of the furrows between the plates, as a share of a plate. */
  furrow: number
  /** 0..1: how deep the furrows look. */
  relief: number
  color: Rgb
  furrowColor: Rgb
  /** Patches such as lichen or scars. `cover` is roughly the share of the bark that they take. */
  marks: { count: readonly [across: number, along: number]; cover: number; color: Rgb; opacity: number }[]
}

/** A leafy twig as it is painted. Lengths are in texels, of which the card is 724 long. */
export interface SprigPattern {
  /** The gap between side twigs, on the main twig and then on each further order. */
  forkGaps: number[]
  forkAngle: number
  /** The longest that a side twig can be, for each order. */
  forkLengths: number[]
  /** How much a twig turns toward the card's tip for each 100 texels. */
  curl: number
  twigWidth: number
  twigColor: Rgb
  leaf?: Pick<Stroke, 'length' | 'halfWidth' | 'outline' | 'shade'> & {
    gap: number
    angle: Range
    /** Leaves grow only this far from a twig's end. */
    within: number
    /** The colour of old leaves in the shade, and of young ones at the ends of the twigs. */
    colors: readonly [Rgb, Rgb]
  }
}
