import { DEPTH_TEXELS, DRY, PatchVertex, type WaterPatch } from './WaterPatch'

/** A rectangle of a grid's cells, by the columns and rows of its corners. */
type Quad = [left: number, top: number, right: number, bottom: number]

function findWetCells(cells: number, depths: Uint8Array): Quad[] {
  const perCell = (DEPTH_TEXELS - 1) / cells
  const isWet = (column: number, row: number) => {
    for (let v = row * perCell; v <= (row + 1) * perCell; v++)
      for (let u = column * perCell; u <= (column + 1) * perCell; u++)
        if (depths[v * DEPTH_TEXELS + u] > DRY) return true
    return false
  }
  const quads: Quad[] = []
  for (let row = 0; row < cells; row++)
    for (let column = 0; column < cells; column++)
      if (isWet(column, row)) quads.push([column, row, column + 1, row + 1])
  return quads
}

/** Keeps the wet cells of a grid of vertices. Where they are all one still water, one quad covers them. */
export function triangulateWater(
  grid: Float32Array,
  cells: number,
  depths: Uint8Array,
): Pick<WaterPatch, 'waterVertices' | 'waterIndices' | 'waterSkirts'> {
  const offsetOf = (column: number, row: number) => (row * (cells + 1) + column) * PatchVertex.length
  let quads = findWetCells(cells, depths)
  const first = offsetOf(quads[0][0], quads[0][1])
  const isAlike = (at: number) =>
    [PatchVertex.y, PatchVertex.still].every((part) => grid[at + part] === grid[first + part]) &&
    grid[at + PatchVertex.riverShare] === 0
  const isStill = quads.every(([left, top, right, bottom]) =>
    [left, right].every((column) => isAlike(offsetOf(column, top)) && isAlike(offsetOf(column, bottom))),
  )
  if (isStill) {
    const side = (index: number) => quads.map((quad) => quad[index])
    quads = [[Math.min(...side(0)), Math.min(...side(1)), Math.max(...side(2)), Math.max(...side(3))]]
  }

  const vertices: number[] = []
  const numbers = new Map<number, number>()
  const vertexAt = (column: number, row: number, skirt = 0) => {
    const at = offsetOf(column, row)
    if (!numbers.has(at + skirt)) {
      const start = vertices.length
      numbers.set(at + skirt, start / PatchVertex.length)
      // The corners of a merged quad may be dry, and know nothing of the water.
      for (let part = 0; part < PatchVertex.length; part++) vertices.push(grid[(isStill ? first : at) + part])
      vertices[start + PatchVertex.x] = grid[at + PatchVertex.x]
      vertices[start + PatchVertex.z] = grid[at + PatchVertex.z]
      vertices[start + PatchVertex.skirt] = skirt
    }
    return numbers.get(at + skirt)!
  }
  const indices: number[] = []
  const skirts: number[] = []
  const hangSkirt = (...[left, top, right, bottom]: Quad) => {
    const [a, b, footA] = [vertexAt(left, top), vertexAt(right, bottom), vertexAt(left, top, 1)]
    skirts.push(a, b, footA, b, vertexAt(right, bottom, 1), footA)
  }
  for (const [left, top, right, bottom] of quads) {
    const [near, front, beside] = [vertexAt(left, top), vertexAt(left, bottom), vertexAt(right, top)]
    indices.push(near, front, beside, beside, front, vertexAt(right, bottom))
    if (top === 0) hangSkirt(left, top, right, top)
    if (left === 0) hangSkirt(left, top, left, bottom)
    if (bottom === cells) hangSkirt(left, bottom, right, bottom)
    if (right === cells) hangSkirt(right, top, right, bottom)
  }
  return {
    waterVertices: Float32Array.from(vertices),
    waterIndices: Uint16Array.from(indices),
    waterSkirts: Uint16Array.from(skirts),
  }
}
