import type { LandscapeDescription, LayerDescription, PlantDescription } from 'sward'
import {
  readEmberLayers,
  readHeightmap,
  readLandscape,
  readNelShape,
  readNelVegetation,
  type Heightmap,
  type ReadHeightmapOptions,
} from 'sward/formats'
import { Box3, DoubleSide, Mesh, MeshStandardMaterial, Vector3, type Object3D } from 'three'
import { caveShape } from '../parts/rockShapes'
import { readModel } from './readModel'
import type { Role } from './roles'

/** What the viewer shows. */
export interface Exhibit {
  landscape: LandscapeDescription
  surface?: Object3D
  /** Metres from which to look at the middle. */
  distance: number
  notes: string[]
}

export interface Request {
  file: File
  /** All that were dropped with it. */
  beside: File[]
  role: Role
  options: ReadHeightmapOptions
}

/** Metres, for a heightmap that does not say how large it is. */
const WIDTH = 200
const RELIEF = 36
const CLOSE = 7
const MEADOW: LayerDescription[] = [
  { name: 'meadow', plants: [{ kind: 'grass', fadeDistance: 300 }, { type: 'fern' }, { type: 'flower' }] },
]
const LAWN: PlantDescription = { kind: 'grass', name: 'lawn', preset: 'lawn', density: 300 }
const ROCK = { color: '#8a7f70', roughness: 1, shadowSide: DoubleSide }

export const FIRST_EXHIBIT: Exhibit = { landscape: { seed: 13, layers: MEADOW }, distance: CLOSE, notes: [] }

function planted(plants: PlantDescription[], notes: string[] = []): Exhibit {
  return { landscape: { seed: 13, layers: [{ name: 'ground', plants }] }, distance: CLOSE, notes }
}

function onHeightmap(heightmap: Heightmap): Exhibit {
  const { data, width, height, unit, size } = heightmap
  const low = data.reduce((least, sample) => Math.min(least, sample))
  const high = data.reduce((most, sample) => Math.max(most, sample))
  const facts = `${width} × ${height} samples, from ${+low.toFixed(2)} to ${+high.toFixed(2)} (${unit}).`
  if (size) return { landscape: { heightmap, datum: 'center', layers: MEADOW }, distance: WIDTH / 2, notes: [facts] }
  const fitted =
    unit === 'fraction' ? heightmap : { width, height, data: data.map((sample) => (sample - low) / (high - low || 1)) }
  const cell = WIDTH / (Math.max(width, height) - 1)
  return {
    landscape: {
      heightmap: fitted,
      size: [cell * (width - 1), cell * (height - 1)],
      heightRange: [0, RELIEF],
      layers: MEADOW,
    },
    distance: 0.6 * WIDTH,
    notes: [`${facts} The file gives no extent, so it is shown ${WIDTH} m wide.`],
  }
}

function onModel(surface: Object3D, notes: string[]): Exhibit {
  surface.traverse((part) => {
    // What glTF gives a mesh with no material is black without an environment.
    if (part instanceof Mesh && part.material.metalness === 1 && !part.material.metalnessMap)
      part.material.setValues(ROCK)
  })
  const box = new Box3().setFromObject(surface)
  surface.position.sub(box.getCenter(new Vector3()))
  return { landscape: { layers: MEADOW }, surface, distance: 0.6 * box.getSize(new Vector3()).length(), notes }
}

/** Hills have no walls or ceilings. */
function inCave(layers: LayerDescription[], notes: string[]): Exhibit {
  const surface = new Mesh(caveShape(), new MeshStandardMaterial({ ...ROCK, emissive: '#4a443a' }))
  surface.position.set(0, -1.4, -14)
  surface.scale.set(1.2, 1, 2)
  return {
    landscape: { seed: 1, layers },
    surface,
    distance: 1,
    notes: ['Shown in a cave, for its walls and ceiling.', ...notes],
  }
}

function dataUrlOf(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader()
    reader.onload = () => resolve(reader.result as string)
    reader.onerror = () => reject(reader.error)
    reader.readAsDataURL(file)
  })
}

/** Edits are laid over what is `shown`; any other file starts afresh. */
export async function plantFile({ file, beside, role, options }: Request, shown: Exhibit): Promise<Exhibit> {
  const bytes = async () => new Uint8Array(await file.arrayBuffer())
  switch (role) {
    case 'heightmap':
      return onHeightmap(await readHeightmap(await bytes(), { ...options, name: file.name }))
    case 'mask': {
      const layers = [{ ...MEADOW[0], mask: { src: file } }]
      return {
        landscape: { height: 0, size: 60, layers },
        distance: 45,
        notes: ['Plants grow where its red channel is bright.'],
      }
    }
    case 'card image':
    case 'card opacity': {
      const picture = { [role === 'card image' ? 'map' : 'alphaMap']: await dataUrlOf(file) }
      return planted([{ kind: 'grass', variant: 'cards', ...picture }])
    }
    case 'Ember layers': {
      // The stock grass starts above the water, and these hills lie around 0.
      const { layers, notes } = readEmberLayers(await bytes(), { waterLevel: -20 })
      if (!layers.some(({ plants }) => plants?.length)) notes.unshift('This file has no plants.')
      return { landscape: { seed: 13, layers }, distance: 2 * CLOSE, notes }
    }
    case 'NeL vegetation': {
      const { layers, notes } = readNelVegetation(await bytes())
      const needsCave = layers[0].plants?.some(({ facing }) => facing && facing.type !== 'ground')
      return needsCave ? inCave(layers, notes) : { landscape: { seed: 13, layers }, distance: CLOSE, notes }
    }
    case 'NeL shape':
      return planted([LAWN, { name: 'shape', shape: readNelShape(await bytes()), density: 0.2, tint: '#c9b45a' }])
    case 'landscape':
      return { landscape: readLandscape(await bytes()), distance: 2 * CLOSE, notes: [] }
    case 'edits':
      return { ...shown, landscape: { ...shown.landscape, edits: await bytes() }, notes: [] }
    case 'ground model': {
      const { model, notes } = await readModel(file, beside)
      return onModel(model, notes)
    }
    case 'plant model': {
      const { model, notes } = await readModel(file, beside)
      const size = new Box3().setFromObject(model).getSize(new Vector3()).length()
      const density = Math.min(4, 0.6 / size ** 2)
      return { ...planted([LAWN, { name: 'model', model, density }], notes), distance: Math.max(CLOSE, 3 * size) }
    }
  }
}
