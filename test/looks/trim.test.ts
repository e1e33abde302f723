import fc from 'fast-check'
import { ShapeUtils } from 'three'
import { expect, test } from 'vitest'
import { enclose, visibleOutline } from '../../src/species/toolkit/trim'
import { ATLAS_CELLS, paintGrassAtlas } from '../../src/species/grassAtlas'

const side = fc.integer({ min: 1, max: 48 })
const share = fc.double({ min: 0, max: 0.999, noNaN: true })
const texels = fc.array(fc.tuple(share, share, fc.integer({ min: 8, max: 255 })), { minLength: 1, maxLength: 60 })

const contains = (corners, x, y) =>
  corners.every(([fromX, fromY], at) => {
    const [toX, toY] = corners[(at + 1) % corners.length]
    return (toX - fromX) * (y - fromY) - (toY - fromY) * (x - fromX) > -1e-9
  })

test('a trimmed cell holds every visible texel whole, in few corners, and stays inside the cell', () => {
  const property = fc.property(side, side, texels, fc.integer({ min: 4, max: 8 }), (width, height, spots, most) => {
    // The middle of nine cells, whose neighbours are solid.
    const bitmap = { data: new Uint8Array(9 * width * height * 4).fill(255), width: 3 * width, height: 3 * height }
    const alphaAt = (x, y) => ((height + y) * bitmap.width + width + x) * 4 + 3
    for (let at = 0; at < width * height; at++) bitmap.data[alphaAt(at % width, Math.floor(at / width))] = 0
    const visible = spots.map(([u, v, alpha]) => [Math.floor(u * width), Math.floor(v * height), alpha])
    for (const [x, y, alpha] of visible) bitmap.data[alphaAt(x, y)] = alpha

    const corners = enclose(visibleOutline(bitmap, { left: width, bottom: height, width, height }), most)
    expect(corners.length).toBeLessThanOrEqual(most)
    expect(corners.flat().every((value) => value > -1e-6 && value < 1 + 1e-6)).toBe(true)
    const points = visible.flatMap(([x, y]) =>
      [0, 1, 2, 3].map((at) => [(x + (at & 1)) / width, (y + (at >> 1)) / height]),
    )
    expect(points.filter(([x, y]) => !contains(corners, x, y))).toEqual([])
    const extent = (axis) => Math.max(...visible.map((at) => at[axis])) - Math.min(...visible.map((at) => at[axis])) + 2
    expect(ShapeUtils.area(corners.map(([x, y]) => ({ x, y })))).toBeLessThanOrEqual(
      (extent(0) * extent(1)) / (width * height) + 1e-9,
    )
  })
  fc.assert(property, { seed: 4, numRuns: 500 })
})

test.for([0, 1, 2, 3])(
  'cell %i of the built-in atlas has staggered bases, and no blade that its sides cut off',
  (cell) => {
    const { data, width, height } = paintGrassAtlas()
    const [across, up] = [width / ATLAS_CELLS[0], height / ATLAS_CELLS[1]]
    const isOpaque = (x, y) => data[(((cell >> 1) * up + y) * width + (cell & 1) * across + x) * 4 + 3] >= 128
    const rows = Array.from({ length: up }, (_, y) => y)
    const columns = Array.from({ length: across }, (_, x) => x)
    const bases = columns.slice(0.2 * across, 0.8 * across).map((x) => rows.findIndex((y) => isOpaque(x, y)))
    expect(Math.max(...rows.map((y) => bases.filter((base) => base === y).length)) / bases.length).toBeLessThan(0.15)
    expect(columns.filter((x) => isOpaque(x, 0) || isOpaque(x, up - 1))).toEqual([])
    expect(rows.filter((y) => isOpaque(0, y) || isOpaque(across - 1, y)).length).toBeLessThan(4)
  },
)
