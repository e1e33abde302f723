import { unzipSync, type UnzipFileInfo } from 'fflate'
import { crc32 } from '../../core/crc32'
import { GRID_SIGNATURE } from '../ascii/gridSignature'
import { checkFileSize } from '../checkRasterSize'
import { startOf, viewOf } from '../fileContents'
import { damaged, FormatError } from '../FormatError'
import type { PackedFile } from './unpack'

/**
 * File types, from the most likely to hold heights to the least. Data portals pack previews and notes with the
 * elevation, so the first type that an archive holds is used.
 */
const KINDS = [
  /\.(tiff?|asc|xyz|hgt|exr|raw|r8|r16|r32)(\.gz)?$/i,
  /\.(grd|agr)$/i,
  /\.png$/i,
  /\.(webp|jpe?g)$/i,
  /\.txt$/i,
  /./,
]
/** Folders, and the hidden files that macOS adds. */
const IGNORED = /[/\\]$|(^|[/\\])(\.[^./\\]|__MACOSX)/
const [STORED, DEFLATED] = [0, 8]
const DIRECTORY_RECORD = 0x02014b50
const LARGEST_PROJECTION = 2 ** 16

const listOf = (files: UnzipFileInfo[]) =>
  files
    .slice(0, 5)
    .map(({ name }) => name.slice(-60))
    .join(', ') + (files.length > 5 ? ', …' : '')
const stemOf = (name: string) => name.replace(/\.\w+(\.gz)?$/i, '').toLowerCase()

function unzip(bytes: Uint8Array, filter: (file: UnzipFileInfo) => boolean): Uint8Array {
  try {
    return Object.values(unzipSync(bytes, { filter }))[0]
  } catch (cause) {
    throw damaged('ZIP archive', 'it is truncated or does not inflate', { cause })
  }
}

/** fflate reports neither checksums nor encryption, so they are read from the entry's record at the archive's end. */
function recordOf(bytes: Uint8Array, placeFromEnd: number): { isEncrypted: boolean; checksum: number } {
  const view = viewOf(bytes)
  for (let at = bytes.length - 46, found = 0; at >= 0; at--) {
    if (view.getUint32(at, true) === DIRECTORY_RECORD && ++found === placeFromEnd)
      return { isEncrypted: (bytes[at + 8] & 1) === 1, checksum: view.getUint32(at + 16, true) }
  }
  throw damaged('ZIP archive', 'its directory is incomplete')
}

function extract(bytes: Uint8Array, entries: UnzipFileInfo[], entry: UnzipFileInfo): Uint8Array {
  checkFileSize(entry.originalSize)
  const { isEncrypted, checksum } = recordOf(bytes, entries.length - entries.indexOf(entry))
  if (isEncrypted) throw new FormatError('the ZIP archive has a password', 'Unpack it first')
  if (entry.compression !== STORED && entry.compression !== DEFLATED)
    throw new FormatError(`its ZIP compression (${entry.compression}) is not supported`, 'Unpack it first')
  const contents = unzip(bytes, ({ name }) => name === entry.name)
  if (crc32(contents) !== checksum) throw damaged('ZIP archive', `${listOf([entry])} fails its checksum`)
  return contents
}

/**
 * Esri's tools save grids as `.txt`, so only the contents tell a grid from a note. Only the two largest files are read,
 * which is enough to find out whether there is one grid or several.
 */
function textGrids(files: UnzipFileInfo[], read: (file: UnzipFileInfo) => Uint8Array): UnzipFileInfo[] {
  return files
    .filter(({ name }) => /\.txt$/i.test(name))
    .sort((a, b) => b.originalSize - a.originalSize)
    .slice(0, 2)
    .filter((file) => GRID_SIGNATURE.test(startOf(read(file))))
}

/** The one raster in a ZIP archive, with the `.prj` file of the same name. */
export function unzipRaster(bytes: Uint8Array): PackedFile {
  const entries: UnzipFileInfo[] = []
  unzip(bytes, (entry) => entries.push(entry) < 0)
  const files = entries.filter(({ name }) => !IGNORED.test(name))
  if (files.length === 0) throw new FormatError('the ZIP archive is empty', 'Download it again')
  // These formats hold heights but are not supported. If one is present, its preview image must not be used instead.
  const unread = /\.(bil|flt|img|adf|dem|dt\d|jp2|nc|la[sz])$/i
  const kind = KINDS.find((kind, rank) => files.some(({ name }) => kind.test(name) || (rank > 0 && unread.test(name))))!
  const grids = kind === KINDS[0] ? [] : textGrids(files, (file) => extract(bytes, entries, file))
  const rasters = grids.length > 0 ? grids : files.filter(({ name }) => kind.test(name))
  if (rasters.length !== 1) {
    const held =
      rasters.length > 1 ? `several files (${listOf(rasters)})` : `no raster that can be read (${listOf(files)})`
    throw new FormatError(
      `the ZIP archive holds ${held}`,
      'Unpack it, and give one GeoTIFF, ASCII grid, image or RAW file',
    )
  }
  const [raster] = rasters
  const prj = files.find(
    ({ name, originalSize }) =>
      name.toLowerCase() === `${stemOf(raster.name)}.prj` && originalSize < LARGEST_PROJECTION,
  )
  // Only a .prj file's keywords and numbers are read, and they are ASCII.
  const projection = prj && new TextDecoder().decode(extract(bytes, entries, prj))
  return { bytes: extract(bytes, entries, raster), name: raster.name, projection }
}
