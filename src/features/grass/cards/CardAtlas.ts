import { Color, DataTexture, FloatType, RGFormat, type Texture } from 'three'
import { readBitmaps } from '../../../engine/assets/readBitmap'
import { ATLAS_CELLS, paintGrassAtlas } from '../../../species/grassAtlas'
import { createCutoutTexture, type Bitmap } from '../../../species/toolkit/textures'
import type { LodGeometry } from '../LodGeometry'
import { enclose, visibleOutline, WHOLE_CELL, type Cell, type Corner } from '../../../species/toolkit/trim'

/** The numbers of corners of the near and the far outline. */
const CORNERS = [8, 6]

export interface CardAtlasOptions {
  map?: string | Texture
  alphaMap?: string | Texture
  atlas?: readonly [number, number]
  trim: boolean
}

/** The texture of a grass's cards, and the outlines that they are trimmed to. */
export interface CardAtlas {
  texture: DataTexture
  outlines: DataTexture
  atlas: readonly [number, number]
  /** Width over height of a cell. */
  aspect: number
  /** The average of its opaque texels. */
  mean: Color
  /** Returns the levels of detail, from near to far. */
  lodGeometries(crossed: boolean): LodGeometry[]
  dispose(): void
}

async function readPicture({ map, alphaMap }: CardAtlasOptions, owner: string): Promise<Bitmap> {
  const sources = Object.entries({ map, alphaMap }).flatMap(([prop, source]) =>
    source ? { source, label: `the ${prop} of "${owner}"` } : [],
  )
  const bitmaps = await readBitmaps(sources)
  if (!alphaMap) return bitmaps[0] ?? paintGrassAtlas()
  const opacity = bitmaps.at(-1)!
  const data = map ? bitmaps[0].data : new Uint8Array(opacity.data.length).fill(255)
  // Like three, this reads the alpha map's green channel and multiplies it by the map's own alpha.
  for (let at = 0; at < data.length; at += 4)
    data[at + 3] = (data[at + 3] * opacity.data[at + 1] * opacity.data[at + 3]) / 255 ** 2
  return { ...opacity, data }
}

/**
 * Returns the share of a cell that is opaque. It also adds those texels' squared colours to `sum`, for a nearly linear
 * average.
 */
function opaqueShare({ data, width: stride }: Bitmap, { left, bottom, width, height }: Cell, sum: Color): number {
  let opaque = 0
  for (let y = bottom; y < bottom + height; y++) {
    for (let at = (y * stride + left) * 4; at < (y * stride + left + width) * 4; at += 4) {
      if (data[at + 3] < 128) continue
      opaque++
      sum.r += data[at] * data[at]
      sum.g += data[at + 1] * data[at + 1]
      sum.b += data[at + 2] * data[at + 2]
    }
  }
  return opaque / (width * height)
}

/** Creates a triangle fan for each plane. Each vertex holds the index of its corner, and of its plane. */
function cardGeometry(first: number, corners: number, planes: number): LodGeometry {
  const lodGeometry: LodGeometry = { vertices: [], indices: [] }
  for (let plane = 0; plane < planes; plane++) {
    for (let corner = 0; corner < corners; corner++) {
      lodGeometry.vertices.push(first + corner, plane)
      if (corner > 1) lodGeometry.indices.push(plane * corners, plane * corners + corner - 1, plane * corners + corner)
    }
  }
  return lodGeometry
}

export async function loadCardAtlas(atlasOptions: CardAtlasOptions, owner: string): Promise<CardAtlas> {
  const picture = await readPicture(atlasOptions, owner)
  const atlas = atlasOptions.atlas ?? (atlasOptions.map || atlasOptions.alphaMap ? ([1, 1] as const) : ATLAS_CELLS)
  const [columns, rows] = atlas
  const label = `Sward: the ${atlasOptions.alphaMap ? 'alphaMap' : 'map'} of "${owner}"`
  const counts = atlasOptions.trim ? CORNERS : [WHOLE_CELL.length]
  const sum = new Color(0, 0, 0)
  let opaque = 0

  const outlines = Array.from({ length: columns * rows }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)]
    const [left, right] = [column, column + 1].map((edge) => Math.round((edge * picture.width) / columns))
    const [bottom, top] = [rows - row - 1, rows - row].map((edge) => Math.round((edge * picture.height) / rows))
    const cell = { left, bottom, width: right - left, height: top - bottom }
    const share = opaqueShare(picture, cell, sum)
    const place = columns * rows > 1 ? ` in the atlas cell at column ${column + 1}, row ${row + 1}` : ''
    if (!(share > 0))
      throw new Error(
        `${label} is empty${place}: nothing in it is opaque. ${place ? 'Fill every cell, or correct atlas' : 'Check its opacity'}.`,
      )
    if (share === 1)
      throw new Error(
        `${label} has no opacity${place}: its cards would be solid rectangles. Use an image with alpha, or add an alphaMap that is black where it is clear.`,
      )
    opaque += share * cell.width * cell.height
    const rim = visibleOutline(picture, cell)
    return counts.flatMap((count): Corner[] => {
      const corners = atlasOptions.trim ? enclose(rim, count) : WHOLE_CELL
      return Array.from({ length: count }, (_, corner) => corners[Math.min(corner, corners.length - 1)])
    })
  })

  const outlineTexture = new DataTexture(
    Float32Array.from(outlines.flat(2)),
    outlines[0].length,
    outlines.length,
    RGFormat,
    FloatType,
  )
  outlineTexture.needsUpdate = true
  const texture = createCutoutTexture(picture)
  const [r, g, b] = sum.toArray().map((squares) => Math.sqrt(squares / opaque) / 255)
  return {
    texture,
    outlines: outlineTexture,
    atlas,
    aspect: picture.width / columns / (picture.height / rows),
    mean: new Color(r, g, b).convertSRGBToLinear(),
    lodGeometries: (crossed) => counts.map((count, level) => cardGeometry(level * counts[0], count, crossed ? 2 : 1)),
    dispose() {
      texture.dispose()
      outlineTexture.dispose()
    },
  }
}
