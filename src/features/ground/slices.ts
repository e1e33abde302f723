import type { Texture } from 'three'

/** One image of a texture array, which is packed from the user's maps. */
export interface Slice {
  /** The colour and the displacement or, for a detail slice, the normal, the roughness and the occlusion. */
  sources: (Texture | undefined)[]
  isDetail: boolean
  /** The name of the preset that fills in for absent sources, and its slice in the presets' array. */
  base?: { name: string; slice: number }
  /**
   * The sources that Sward loaded from URLs. Nothing else uses them, so they can leave the GPU once they are packed.
   */
  loaded?: Texture[]
}

/** The slices that share one texture array. */
export interface SliceGroup {
  width: number
  height: number
  slices: Slice[]
}

/** Smaller images are enlarged with their own filter, so that pixel art stays crisp. */
const LEAST_SIDE = 256
/** Images are grouped at these sizes, so that one aerial photo does not make every other slice as large. */
const GROUP_SIDES = [512, 1024, 2048, Infinity]
/** The most slices that every GPU allows in one array. */
const MOST_SLICES = 256
export const MOST_BYTES = 2 ** 30

export const keyOf = ({ sources, isDetail, base }: Slice) =>
  `${isDetail} ${base?.name} ${sources.map((map) => map?.id)}`

/** Counts the mipmaps too. */
export const bytesOf = (width: number, height: number, slices: number) => Math.round((width * height * slices * 16) / 3)

function sideOf(slices: Slice[], side: 'width' | 'height'): number {
  return Math.max(LEAST_SIDE, ...slices.flatMap(({ sources }) => sources.map((map) => map?.[side] ?? 0)))
}

/** Groups the slices by size. If together they would take more than `MOST_BYTES`, the largest are scaled down. */
export function groupSlices(slices: Slice[], mostSide: number): { groups: SliceGroup[]; reducedTo?: number } {
  const unique = [...new Map(slices.map((slice) => [keyOf(slice), slice])).values()]
  if (unique.length > MOST_SLICES) {
    throw new Error(
      `Sward: the layers' maps and the grasses' colour maps need ${unique.length} different images, and the limit is ${MOST_SLICES}. Let some share an image.`,
    )
  }
  const longest = (slice: Slice) => Math.max(sideOf([slice], 'width'), sideOf([slice], 'height'))
  const largest = Math.max(LEAST_SIDE, ...unique.map(longest))
  for (let limit = Math.min(largest, mostSide); ; limit = 2 ** (Math.ceil(Math.log2(limit)) - 1)) {
    const groupOf = (slice: Slice) => GROUP_SIDES.find((side) => Math.min(longest(slice), limit) <= side)
    const groups = GROUP_SIDES.map((side) => unique.filter((slice) => groupOf(slice) === side))
      .filter((members) => members.length > 0)
      .map((members) => ({
        width: Math.min(sideOf(members, 'width'), limit),
        height: Math.min(sideOf(members, 'height'), limit),
        slices: members,
      }))
    const bytes = groups.reduce((sum, group) => sum + bytesOf(group.width, group.height, group.slices.length), 0)
    if (bytes <= MOST_BYTES) return { groups, reducedTo: limit < largest ? limit : undefined }
  }
}
