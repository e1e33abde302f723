import { DataArrayTexture, LinearFilter, RepeatWrapping } from 'three'
import { CANOPY_TEXELS, type CanopyTile } from '../../../streaming/canopy/buildCanopy'
import { CANOPY_TILE_SIZE, TILES_AROUND, type CanopyTree } from '../../../streaming/canopy/CanopyTree'
import type { Tile } from '../../../streaming/Tile'
import type { Viewpoint } from '../../../streaming/Viewpoint'

const TILES = 2 * TILES_AROUND + 1
const SIDE = TILES * CANOPY_TEXELS

/** Metres after which the finest level of the map repeats. */
export const CANOPY_PERIOD = TILES * CANOPY_TILE_SIZE

const wrap = (index: number) => ((index % TILES) + TILES) % TILES

/** What one tile's place in the texture holds now. */
interface Slot {
  i: number
  j: number
  data: CanopyTile | undefined
}

/**
 * The canopy around the viewer as one texture, a clipmap: each level covers twice the width of the one before. Tiles
 * wrap around its edges, so only those that come into range are written when the viewer moves.
 */
export class CanopyMap {
  readonly texture: DataArrayTexture
  /** One number for each texel. */
  private readonly texels: Uint32Array
  private readonly slots: Slot[]
  private seenRevision = -1
  private seenColumn = 0
  private seenRow = 0

  constructor(
    readonly levels: number,
    readonly images: number,
  ) {
    this.texels = new Uint32Array(SIDE * SIDE * levels * images)
    this.slots = Array.from({ length: levels * TILES * TILES }, () => ({ i: 0, j: 0, data: undefined }))
    const texture = (this.texture = new DataArrayTexture(
      new Uint8Array(this.texels.buffer),
      SIDE,
      SIDE,
      levels * images,
    ))
    texture.minFilter = texture.magFilter = LinearFilter
    texture.wrapS = texture.wrapT = RepeatWrapping
    texture.needsUpdate = true
  }

  get bytes(): number {
    return this.texels.byteLength
  }

  update(tree: CanopyTree, view: Viewpoint): void {
    const column = Math.floor(view.x / CANOPY_TILE_SIZE)
    const row = Math.floor(view.z / CANOPY_TILE_SIZE)
    if (tree.drawnRevision === this.seenRevision && column === this.seenColumn && row === this.seenRow) return
    this.seenRevision = tree.drawnRevision
    this.seenColumn = column
    this.seenRow = row
    for (let level = 0; level < this.levels; level++) {
      for (let at = 0; at < TILES * TILES; at++) {
        const i = (column >> level) + (at % TILES) - TILES_AROUND
        const j = (row >> level) + Math.floor(at / TILES) - TILES_AROUND
        this.fill(level, i, j, finestOver(tree, level, i, j))
      }
    }
  }

  /** Uploads all of it again, after a lost context. */
  restore(): void {
    for (let layer = 0; layer < this.levels * this.images; layer++) this.texture.addLayerUpdate(layer)
    this.texture.needsUpdate = true
  }

  /** Writes a tile into its place. Until it is built, the part of a coarser tile that covers it stands in. */
  private fill(level: number, i: number, j: number, source: Tile<CanopyTile> | undefined): void {
    const slot = this.slots[(level * TILES + wrap(j)) * TILES + wrap(i)]
    const data = source?.resident!.data
    if (slot.data === data && (!data || (slot.i === i && slot.j === j))) return
    slot.i = i
    slot.j = j
    slot.data = data
    const from = data && new Uint32Array(data.images.buffer)
    const shift = source ? source.level - level : 0
    const firstColumn = source ? (i - (source.i << shift)) * CANOPY_TEXELS : 0
    const firstRow = source ? (j - (source.j << shift)) * CANOPY_TEXELS : 0
    for (let image = 0; image < this.images; image++) {
      const layer = level * this.images + image
      for (let row = 0; row < CANOPY_TEXELS; row++) {
        const target = (layer * SIDE + wrap(j) * CANOPY_TEXELS + row) * SIDE + wrap(i) * CANOPY_TEXELS
        const start = (image * CANOPY_TEXELS + ((firstRow + row) >> shift)) * CANOPY_TEXELS
        for (let column = 0; column < CANOPY_TEXELS; column++)
          this.texels[target + column] = from?.[start + ((firstColumn + column) >> shift)] ?? 0
      }
      this.texture.addLayerUpdate(layer)
    }
    this.texture.needsUpdate = true
  }
}

/** Returns the finest built tile that covers a place in a level, or undefined if no tree reaches that place. */
function finestOver(tree: CanopyTree, level: number, i: number, j: number): Tile<CanopyTile> | undefined {
  let finest: Tile<CanopyTile> | undefined
  for (const tile of tree.resident) {
    const shift = tile.level - level
    if (shift >= 0 && tile.i === i >> shift && tile.j === j >> shift && !(finest && finest.level < tile.level))
      finest = tile
  }
  if (!finest || finest.level === level) return finest
  const shift = finest.level - level - 1
  return finest.children[((i >> shift) & 1) + 2 * ((j >> shift) & 1)]?.isEmpty ? undefined : finest
}
