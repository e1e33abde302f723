import { readHeightmap } from 'sward/formats'
import { expect, test } from 'vitest'
import { land } from './land'

const ESRI =
  'ncols 3\nnrows 3\nxllcorner 500000\nyllcorner 5000000\ncellsize 2.5\nNODATA_value -1\n1.5 2 2.5\n3.5 -1 4.5\n5.5 6 6.5\n'
const HEIGHTS = [1.5, 2, 2.5, 3.5, 4, 4.5, 5.5, 6, 6.5]
const points = HEIGHTS.map((z, at) => [500_000 + 2.5 * (at % 3), 5_000_005 - 2.5 * Math.floor(at / 3), z])
const lines = (rows, separator) => rows.map((row) => row.join(separator)).join('\n')
const read = (text) => readHeightmap(typeof text === 'string' ? new TextEncoder().encode(text) : text)

test.each([
  ["Esri's", ESRI],
  ['a BOM, CRLF and capitals', `\uFEFF${ESRI.toUpperCase().replaceAll('\n', '\r\n')}`],
  ['old Mac line ends, tabs and Ctrl-Z', `${ESRI.replaceAll('\n', '\r').replaceAll(' ', '\t')}\x1a`],
  ['decimal commas', ESRI.replaceAll('.', ',')],
  ['cell centres, dx and dy', ESRI.replaceAll('corner', 'center').replace('cellsize', 'dx 2.5\ndy')],
  ['no NODATA_value', ESRI.replace('NODATA_value -1\n', '').replace('-1', '-9999')],
  ['nan', ESRI.replaceAll('-1', 'nan')],
  ['rows that wrap anywhere', ESRI.replace('2.5\n3.5 ', '2.5 3.5\n')],
  ["GRASS's", 'north: 107.5\nsouth: 100\neast:7.5\nwest: 0\nrows: 3\ncols: 3\n1.5 2 2.5\n3.5 * 4.5\n5.5 6 6.5'],
  ['XYZ', lines(points, ' ')],
  ['XYZ from the south, with a point left out', lines(points.toSpliced(4, 1).reverse(), '\t')],
  ['XYZ as CSV, with names', lines([['y', 'x', 'z'], ...points.map(([x, y, z]) => [y, x, z])], ',')],
  [
    'XYZ under a title, with more columns and an empty height',
    `# Survey\nid,x,y,z\n${lines(
      points.map(([x, y, z], id) => [id, x, y, id === 4 ? '' : z]),
      ',',
    )}\n,,,\n`,
  ],
  ['XYZ with semicolons and decimal commas', lines(points, ';').replaceAll('.', ',')],
])('reads a grid: %s', async (_, text) => {
  expect(await read(text)).toEqual({
    data: Float32Array.from(HEIGHTS),
    width: 3,
    height: 3,
    size: [5, 5],
    unit: 'metres',
  })
})

test('a grid on one line of megabytes keeps every value', async () => {
  const metres = land(600, 500)
  const { data } = await read(`ncols 600\nnrows 500\ncellsize 1\n${metres.join(' ')}`)
  expect(data.every((value, at) => value === metres[at])).toBe(true)
})

test.each([
  ['a lost row', ESRI.replace('5.5 6 6.5\n', ''), /6 values.*3 × 3 = 9/],
  ['an extra value', `${ESRI}7`, /10 values/],
  ['a word', ESRI.replace('3.5', 'high'), /line 8 has "high"/],
  ['a misspelt keyword', ESRI.replace('NODATA_value', 'NODATA_valu'), /line 6 has "NODATA_valu"/],
  ['no cellsize', ESRI.replace('cellsize 2.5\n', ''), /needs a cellsize/],
  ['a huge header on a tiny file', ESRI.replace(/s 3/g, 's 16000'), /too few values/],
  ['a side over the limit', ESRI.replace('3', '20000'), /20000 × 3.*16385/],
  ['UTF-16', Buffer.from(`\uFEFF${ESRI}`, 'utf16le'), /UTF-16.*UTF-8/],
  ['a word in the first point', `x y z\n${lines(points, ' ').replace('500000', 'n/a')}`, /line 2 has "n\/a"/],
  ['scattered points', '0 0 1\n1 3.3 2\n2.5 1 3\n', /regular grid/],
  ['two heights at a point', lines([...points, [500_000, 5_000_000, 9]], ' '), /two heights at 500000, 5000000/],
])('refuses %s', async (_, text, message) => {
  await expect(read(text)).rejects.toThrow(message)
})

test('an XYZ file of more than 1 MiB may have old Mac line ends', async () => {
  // Most of each line is spaces between columns, so a cut at any space would fall inside a line.
  const rows = Array.from({ length: 60 * 60 }, (_, at) => [500_000 + (at % 60), 5_000_000 - Math.floor(at / 60), at])
  const text = lines(rows, ' '.repeat(150)).replaceAll('\n', '\r')
  const { data } = await readHeightmap(new TextEncoder().encode(text), { name: 'a.xyz' })
  expect([...data]).toEqual(rows.map(([, , height]) => height))
})
