import { gzipSync, strToU8, zipSync } from 'fflate'
import { readHeightmap, readRaster } from 'sward/formats'
import { expect, test } from 'vitest'
import { encodePng } from '../support/encodePng'
import { encodeRaw, encodeTiff } from './encodeTiff'
import { land } from './land'

const metres = land(20, 20)
const tiff = encodeTiff({ width: 20, height: 20, samples: metres })
const hgt = encodeRaw('Int16', metres, 'big')
const png = encodePng({ width: 2, height: 1, samples: [1, 2] })
const asc = strToU8(`ncols 20\nnrows 20\nxllcorner 0\nyllcorner 8399900\ncellsize 10\n${metres.join(' ')}`)
const notes = strToU8('Read me\n')
const changed = (bytes, at, change) => bytes.with(at, change(bytes.at(at)))

test.each([
  ['gzip', gzipSync(tiff)],
  [
    'a ZIP with notes, a preview and what macOS adds',
    zipSync({ 'a.png': png, 'dem/A.TIF': tiff, '__MACOSX/._A.TIF': notes, 'a.txt': notes }),
  ],
  ['a ZIP of a .txt grid and notes', zipSync({ 'licence.txt': notes, 'dem.txt': asc })],
  ['a ZIP of a .txt grid and a preview', zipSync({ 'preview.png': png, 'DEM.TXT': asc })],
  ['a ZIP that only stores', zipSync({ dem: tiff }, { level: 0 })],
  ['gzip in a ZIP', zipSync({ 'a.asc.gz': gzipSync(asc) })],
  [
    'a ZIP of RAW, with options',
    zipSync({ 'a.raw': encodeRaw('Float32', metres, 'big') }),
    { format: 'r32', byteOrder: 'big' },
  ],
])('reads the raster in %s', async (_, bytes, options) => {
  expect([...(await readHeightmap(bytes, options)).data]).toEqual(metres)
})

test.each([
  ['its URL', gzipSync(hgt), '/N60E007.hgt.gz?key=1'],
  ['its URL, when the server has unpacked it', hgt, '/N60E007.hgt.gz'],
  ['the gzip header', gzipSync(hgt, { filename: 'N60E007.hgt' })],
  ['the ZIP entry', zipSync({ 'N60E007.hgt': hgt }), 'download.zip'],
])('SRTM takes its latitude from %s', async (_, bytes, name) => {
  expect((await readHeightmap(bytes, { name })).size[0]).toBeCloseTo(54_953, -2)
})

const GEOGCS = 'GEOGCS["g",DATUM["d",SPHEROID["s",6378137,298.257]],UNIT["Degree",0.0174532925199433]]'

test.each([
  [
    `PROJCS["p",${GEOGCS},PROJECTION["Transverse_Mercator"],UNIT["Foot",0.3048]],VERTCS["v",UNIT["Foot",0.3048]]`,
    57.912,
    0.3048,
  ],
  [`PROJCS["p",${GEOGCS},PROJECTION["Mercator_Auxiliary_Sphere"],UNIT["Meter",1.0]]`, 95, 1],
  ['Projection STATEPLANE\r\nZunits NO\r\nUnits FEET\r\n', 57.912, 1],
])('an ASCII grid follows the .prj beside it (%#)', async (prj, width, unit) => {
  const { size, data } = await readHeightmap(zipSync({ 'a.asc': asc, 'A.PRJ': strToU8(prj) }))
  expect([size[0], data[0]]).toEqual([expect.closeTo(width), expect.closeTo(metres[0] * unit)])
})

test('the .prj beside a gzipped grid counts too', async () => {
  const prj = strToU8('Projection UTM\nUnits METERS\nZunits FEET\n')
  const { data } = await readHeightmap(zipSync({ 'a.asc.GZ': gzipSync(asc), 'a.prj': prj }))
  expect(data[0]).toBeCloseTo((metres[0] * 1200) / 3937)
})

test('a mask may be packed', async () => {
  expect([...(await readRaster(zipSync({ 'a.png': png }))).data]).toEqual([1, 2])
})

const stored = zipSync({ 'a.hgt': hgt }, { level: 0 })
/** Where the entry's record starts, counted from the end. */
const RECORD = -22 - 46 - 'a.hgt'.length

test.each([
  ['two rasters', zipSync({ 'a.tif': tiff, 'b.asc': asc }), /several files \(a\.tif, b\.asc\)/],
  [
    'only a preview of a raster that is not read',
    zipSync({ 'a.bil': hgt, 'a.png': png }),
    /no raster that can be read/,
  ],
  ['nothing', zipSync({}), /archive is empty/],
  ['a changed byte', changed(stored, 100, (byte) => byte ^ 1), /a\.hgt fails its checksum/],
  ['a password', changed(stored, RECORD + 8, () => 1), /password/],
  ['an entry past the limit', changed(stored, RECORD + 27, () => 0x7f), /limit of 1 GiB/],
  ['a cut ZIP', stored.subarray(0, 300), /ZIP archive is damaged/],
  ['a cut gzip', gzipSync(hgt).subarray(0, 300), /gzip file does not decode.*incomplete/],
  ['archives without end', gzipSync(gzipSync(gzipSync(tiff))), /archive inside an archive/],
])('refuses %s', async (_, bytes, message) => {
  await expect(readHeightmap(bytes)).rejects.toThrow(message)
})
