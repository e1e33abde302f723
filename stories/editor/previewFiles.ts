import type { LayerDescription, PlantDescription } from 'sward'
import {
  readEmberLayers,
  readHeightmap,
  readLandscape,
  readNelShape,
  readNelVegetation,
  type ReadHeightmapOptions,
} from 'sward/formats'
import { Box3, Vector3 } from 'three'
import { inCave, ON_FLAT_SQUARE, onHeightmap, onModel } from './grounds'
import { CLOSE, FIRST_PREVIEW, type Preview } from './Preview'
import { readModel } from './readModel'
import type { DroppedFile, Role } from './roles'

export interface Request {
  files: DroppedFile[]
  options: ReadHeightmapOptions
}

interface Plants extends Omit<Preview, 'landscape'> {
  layers: LayerDescription[]
}

const LAWN: PlantDescription = { kind: 'grass', name: 'lawn', preset: 'lawn', density: 300 }
const UNKNOWN = 'is not a kind of file that Sward knows. If it is one under another name, choose which'

const bytesOf = async (file: File) => new Uint8Array(await file.arrayBuffer())

function inOneLayer(plants: PlantDescription[], notes: string[] = [], distance = CLOSE): Plants {
  return { layers: [{ name: 'ground', plants }], distance, notes }
}

/** The image is decoded first, so that an error can name the file and not its data URL. */
async function imageUrlOf(file: File): Promise<string> {
  const bitmap = await createImageBitmap(file).catch((cause) => {
    const problem = 'it is damaged, or not an image. Export it again as PNG, JPEG or WebP'
    throw new Error(`Cannot read "${file.name}": ${problem}.`, { cause })
  })
  bitmap.close()
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
}

/** The files of one drop, and which of them have been used. */
class Drop {
  readonly unused: Set<DroppedFile>

  constructor(private readonly files: DroppedFile[]) {
    this.unused = new Set(files)
  }

  /** Returns the first file with one of these roles, which then counts as used. */
  take(...roles: Role[]): DroppedFile | undefined {
    const found = this.files.find(({ role }) => roles.includes(role))
    if (found) this.unused.delete(found)
    return found
  }

  readModel(file: File) {
    const beside = this.files.map((each) => each.file)
    return readModel(file, beside, (part) => this.unused.delete(this.files[beside.indexOf(part)]))
  }
}

async function readGround(drop: Drop, options: ReadHeightmapOptions): Promise<Preview | undefined> {
  const { file, role } = drop.take('heightmap', 'ground model', 'landscape') ?? {}
  if (!file) return undefined
  if (role === 'landscape') return { landscape: readLandscape(await bytesOf(file)), distance: 2 * CLOSE, notes: [] }
  if (role === 'heightmap') {
    const heightmap = await readHeightmap(await bytesOf(file), { ...options, name: file.name, label: `"${file.name}"` })
    return onHeightmap(heightmap, (options.heightRange ?? options.heightUnit) !== undefined)
  }
  const { model, notes } = await drop.readModel(file)
  return onModel(model, notes)
}

async function readPlants(drop: Drop): Promise<Plants | undefined> {
  const { file, role } = drop.take('Ember layers', 'NeL vegetation', 'NeL shape', 'plant model') ?? {}
  if (!file) {
    const pictures = [drop.take('card image'), drop.take('card opacity')]
    const [map, alphaMap] = await Promise.all(pictures.map((picture) => picture && imageUrlOf(picture.file)))
    return map || alphaMap ? inOneLayer([{ kind: 'grass', variant: 'cards', map, alphaMap }]) : undefined
  }
  if (role === 'Ember layers') {
    // Ember's stock grass starts above the water, and the default hills lie around 0.
    const { layers, notes } = readEmberLayers(await bytesOf(file), { waterLevel: -20 })
    if (!layers.some(({ plants }) => plants?.length)) notes.unshift('This file has no plants.')
    return { layers, distance: 2 * CLOSE, notes }
  }
  if (role === 'NeL vegetation') return { ...readNelVegetation(await bytesOf(file)), distance: CLOSE }
  if (role === 'NeL shape')
    return inOneLayer([
      LAWN,
      { name: 'shape', shape: readNelShape(await bytesOf(file)), density: 0.2, tint: '#c9b45a' },
    ])
  const { model, notes } = await drop.readModel(file)
  const size = new Box3().setFromObject(model).getSize(new Vector3()).length()
  const density = Math.min(4, 0.6 / size ** 2)
  return inOneLayer([LAWN, { name: 'model', model, density }], notes, Math.max(CLOSE, 3 * size))
}

function groundFor({ layers, distance }: Plants): Preview {
  const needsCave = layers.some(({ plants }) => plants?.some(({ facing }) => facing && facing.type !== 'ground'))
  return needsCave ? inCave() : { ...FIRST_PREVIEW, distance }
}

/** The mask spans the ground. Endless ground has no edges, so there it spans what the camera sees. */
function withMask(preview: Preview, src: File): Preview {
  const { landscape, surface, distance, notes } = preview
  const { min, max } = surface
    ? new Box3().setFromObject(surface)
    : new Box3().setFromArray([0, 0, 0]).expandByScalar(distance)
  const isFinite = (landscape.size ?? landscape.heightmap) !== undefined
  const mask = { src, bounds: isFinite ? undefined : ([min.x, min.z, max.x, max.z] as const) }
  const layers = landscape.layers?.map((layer) => ({
    ...layer,
    plants: layer.plants?.map((plant) => ({ ...plant, mask })),
  }))
  const note = `Plants grow where the red channel of "${src.name}" is bright.`
  return { ...preview, landscape: { ...landscape, layers }, notes: [...notes, note] }
}

function whyUnused({ file, role }: DroppedFile): string {
  if (role === 'unknown') return `"${file.name}" ${UNKNOWN}.`
  const reason = role === 'part of a model' ? 'no model here names it' : 'another file already does that job'
  return `"${file.name}" is not used, since ${reason}. Choose what else it is, or drop it alone.`
}

/**
 * Puts the dropped files together: one ground, one source of plants, a mask and edits. A note names each file that is
 * left over. Edits that come alone are laid over what is `shown`.
 */
export async function previewFiles({ files, options }: Request, shown: Preview): Promise<Preview> {
  const drop = new Drop(files)
  const ground = await readGround(drop, options)
  const plants = await readPlants(drop)
  const [mask, edits] = [drop.take('mask'), drop.take('edits')]
  const leftOver = [...drop.unused].map(whyUnused)
  if (leftOver.length === files.length) throw new Error(leftOver.join(' '))

  let preview = ground ?? (mask && ON_FLAT_SQUARE) ?? (plants && groundFor(plants)) ?? { ...shown, notes: [] }
  if (plants) {
    const landscape = { ...preview.landscape, layers: plants.layers }
    preview = { ...preview, landscape, notes: [...preview.notes, ...plants.notes] }
  }
  if (mask) preview = withMask(preview, mask.file)
  if (edits) preview = { ...preview, landscape: { ...preview.landscape, edits: await bytesOf(edits.file) } }
  return { ...preview, notes: [...leftOver, ...preview.notes] }
}
