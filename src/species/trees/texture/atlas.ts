import { RepeatWrapping, type DataTexture } from 'three'
import { mix } from '../../../core/scalar'
import { createBitmap } from '../../toolkit/paint'
import { cutoutMipmaps, textureFromMipmaps, type Bitmap } from '../../toolkit/textures'
import type { Steps } from '../../runInSlices'
import type { TreeRecipe } from '../TreeRecipe'
import { BARK_GUTTER, paintBark, paintEndGrain } from './bark'
import { paintBough, paintSprig } from './sprig'

/** A rectangle of the atlas, in UV. */
export type Cell = readonly [minU: number, minV: number, maxU: number, maxV: number]

/** One texture for all of a species, so that a tree is one draw. */
export interface Atlas {
  texture: DataTexture
  /** It takes the full height, so it repeats along V. */
  bark: Cell
  /** One leafy twig, for the finest level. */
  sprig: Cell
  /** Several sprigs together, for the coarser levels. Dead wood has its end grain here. */
  bough: Cell
  twigs: Cell
  /** The share of a sprig's card that its leaves cover, and of a bough's. */
  sprigCover: number
  boughCover: number
}

const SMALL = 256
const LARGE = 512
const LEAF_GRAIN = 0.7
/** A tile of bark is this many times as long as it is wide. */
export const BARK_ASPECT = LARGE / (SMALL - 2 * BARK_GUTTER)

export function uvIn([minU, minV, maxU, maxV]: Cell, u: number, v: number): [number, number] {
  return [mix(minU, maxU, u), mix(minV, maxV, v)]
}

function coverOf({ data }: Bitmap): number {
  let covered = 0
  for (let at = 3; at < data.length; at += 4) covered += data[at] >> 7
  return (4 * covered) / data.length
}

export function* paintAtlas(recipe: TreeRecipe): Steps<Atlas> {
  const width = recipe.paintLeaves ? 2 * LARGE : LARGE
  const levels: Bitmap[] = []
  for (let level = 0; width >> level > 0; level++)
    levels.push(createBitmap(width >> level, Math.max(1, LARGE >> level)))

  /** Each picture gets its own mipmaps, so that each keeps its own cover at a distance. */
  function* place(picture: Bitmap, x: number, y: number, grain = 0, cutoff = 0.5): Steps<Bitmap[]> {
    const mipmaps = yield* cutoutMipmaps(picture, cutoff, grain)
    levels.forEach((target, level) => {
      const { data, width, height } = mipmaps[Math.min(level, mipmaps.length - 1)]
      for (let row = 0; row < height; row++) {
        const at = 4 * (((y >> level) + row) * target.width + (x >> level))
        target.data.set(data.subarray(4 * row * width, 4 * (row + 1) * width), at)
      }
    })
    yield
    return mipmaps
  }

  const bark = createBitmap(SMALL, LARGE)
  yield* paintBark(bark, recipe.bark)
  yield* place(bark, 0, 0)

  const twigs = createBitmap(SMALL, SMALL)
  const { twigColor } = recipe
  yield* paintSprig(twigs, {
    forkGaps: [23, 17, 12],
    forkLengths: [170, 60, 22],
    forkAngle: 0.7,
    curl: 0.3,
    twigWidth: 2,
    twigColor,
  })
  // Filtering dims a line that is one texel wide, so the twigs' mipmaps are made well above the material's cutoff.
  yield* place(twigs, SMALL, SMALL, 0.3, 0.85)

  const bough = createBitmap(SMALL, SMALL)
  let sprigCover = 0
  if (recipe.paintLeaves) {
    const sprig = createBitmap(LARGE, LARGE)
    yield* recipe.paintLeaves(sprig)
    const [, , quarterSize] = yield* place(sprig, LARGE, 0, LEAF_GRAIN)
    sprigCover = coverOf(quarterSize)
    yield* paintBough(bough, quarterSize)
  } else yield* paintEndGrain(bough)
  yield* place(bough, SMALL, 0, recipe.paintLeaves && LEAF_GRAIN)

  const texture = textureFromMipmaps(levels)
  texture.wrapT = RepeatWrapping
  const cell = (x: number, y: number, across: number, along = across): Cell => [
    x / width,
    y / LARGE,
    (x + across) / width,
    (y + along) / LARGE,
  ]
  return {
    texture,
    bark: cell(BARK_GUTTER, 0, SMALL - 2 * BARK_GUTTER, LARGE),
    // These keep clear of their neighbours, which filtering would otherwise draw as a line along the card's edge.
    sprig: cell(LARGE + 4, 4, LARGE - 8),
    bough: cell(SMALL + 4, 4, SMALL - 8),
    twigs: cell(SMALL + 4, SMALL + 4, SMALL - 8),
    sprigCover,
    boughCover: coverOf(bough),
  }
}
