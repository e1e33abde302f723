import { clamp } from '../../core/scalar'

/** A far tree is four 32-bit words. */
export const TREE_WORDS = 4

/** A field's word, its lowest bit and its number of bits. */
type BitField = readonly [word: number, shift: number, bits: number]

/** The layout of a record. `treeRecord.glsl` must match it. */
export const TreeField = {
  x: [0, 0, 14],
  z: [0, 14, 14],
  random: [0, 28, 4],
  y: [1, 0, 16],
  rank: [1, 16, 8],
  yaw: [1, 24, 8],
  wide: [2, 0, 8],
  tall: [2, 8, 8],
  variant: [2, 16, 6],
  tone: [2, 22, 4],
  shade: [2, 26, 3],
  facing: [2, 29, 3],
  leanX: [3, 0, 6],
  leanZ: [3, 6, 6],
  red: [3, 12, 5],
  green: [3, 17, 5],
  blue: [3, 22, 5],
  crowding: [3, 27, 5],
} satisfies Record<string, BitField>

/** Stores a number from 0 to 1 in a field of the tree with this index, and returns it as it was rounded. */
export function writeField(records: Uint32Array, tree: number, [word, shift, bits]: BitField, value: number): number {
  const most = (1 << bits) - 1
  const code = clamp(Math.round(value * most), 0, most)
  const at = tree * TREE_WORDS + word
  records[at] = (records[at] & ~(most << shift)) | (code << shift)
  return code / most
}

export function readField(records: Uint32Array, tree: number, [word, shift, bits]: BitField): number {
  const most = (1 << bits) - 1
  return ((records[tree * TREE_WORDS + word] >>> shift) & most) / most
}

/** A rank is stored as the logarithm of its share of the density, over this many doublings from the lowest. */
export const RANK_OCTAVES = 21
export const LOWEST_RANK_OCTAVE = -20
