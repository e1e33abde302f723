import { COMPONENT_ID, hasDefaultName, type NamedLayer } from '../description/names'
import { hash1, hashText } from '../hash'
import { memoize } from '../memoize'
import { SPECIES } from '../species'

/** A plant or a layer with a name that Sward could have given by default. Such a name may pass to another one. */
export interface Part {
  name: string
  /** The hash of its model, a slash, and a hash for each of its other props. */
  fingerprint: string
  /** Whether the user chose the name. */
  isNamed: boolean
  /** Tells mounted components apart. */
  componentId?: number
}

/** The members of three's `Object3D` that this file reads. The core cannot import three. */
interface Model {
  name: string
  geometry?: { attributes: { position?: { count: number; array: ArrayLike<number> } } }
  material?: { color?: { getHex(): number } }
  traverse(visit: (node: Model) => void): void
}

const HASH_LENGTH = 4
/** A long list is hashed by its length and this many of its items. */
const SAMPLES = 16

const shorten = (hash: number) => (hash >>> 0).toString(36).padStart(HASH_LENGTH, '0').slice(-HASH_LENGTH)

/** The name without its number, if it is one that Sward gives by default. */
export function defaultStem(name: string): string | undefined {
  const stem = /^([a-z]+)\d*$/i.exec(name)?.[1]
  return stem && (['grass', 'foliage', 'scatter', 'layer'].includes(stem) || stem in SPECIES) ? stem : undefined
}

/** Returns a hash that stays the same across page loads, and after the value is saved as JSON and read back. */
function hashOf(value: unknown): number {
  if (typeof value === 'number') return hashText(0, value.toPrecision(5))
  if (typeof value !== 'object' || value === null || value instanceof URL)
    return hashText(0, String(value).replace(/^blob:.*|\?.*/, ''))
  if ('isTexture' in value) return hashOf((value as { name?: string }).name)
  // A uniform's value can change in every frame, so it is ignored.
  if ('value' in value) return 0
  if (!('length' in value)) return hashProps(value).reduce((sum, hash) => (sum + hash) | 0, 0)
  const list = value as ArrayLike<unknown>
  let hash = list.length
  for (let at = 0; at < list.length; at += Math.ceil(list.length / SAMPLES)) hash = hash1(hash, hashOf(list[at]))
  return hash
}

function hashProps(props: object): number[] {
  return Object.entries(props).flatMap(([key, value]) => (value === undefined ? [] : hashText(hashOf(value), key)))
}

/** Hashes are cached, so that changing a mounted model's material does not make it count as another model. */
const hashModel = memoize((model: Model): [structure: number, look: number] => {
  let [structure, look] = [0, 0]
  model.traverse(({ name, geometry, material }) => {
    const position = geometry?.attributes.position
    if (position) structure = hash1(structure, position.count)
    look = hash1(look, hashOf([name, position?.array, material?.color?.getHex()]))
  })
  return [structure, look]
})

/** A file's name without the folder and the hash that a bundler gives it, which differ from build to build. */
function fileStem(url: string): string | undefined {
  if (/^(blob|data):/.test(url)) return undefined
  const [file] = url.split(/[?#]/)[0].split('/').slice(-1)
  return file.replace(/\.\w+$/, '').replace(/[-.](?=[\w-]*[\dA-Z])([\w-]{8}|[\da-f]{9,})$/, '')
}

function fingerprintOf(description: object, context: unknown[]): string {
  const { model, ...props } = description as { model?: Model; src?: string; shape?: { indices: ArrayLike<number> } }
  const [structure, look] = model ? hashModel(model) : []
  const source = structure ?? (props.src && fileStem(props.src)) ?? props.shape?.indices.length
  const own = hashProps({ ...props, look, name: undefined, kind: undefined, plants: undefined })
  const hashes = [...own, ...context.map(hashOf)].map(shorten).sort()
  return `${source === undefined ? '' : shorten(hashOf(source))}/${hashes.join('')}`
}

function partsOf(description: { name: string }, context: unknown[]): Part[] {
  const { name, [COMPONENT_ID]: componentId } = description as { name: string; [COMPONENT_ID]?: number }
  if (!defaultStem(name)) return []
  return [
    { name, fingerprint: fingerprintOf(description, context), isNamed: !hasDefaultName(description), componentId },
  ]
}

const allPartsOf = memoize((layers: readonly NamedLayer[]): Record<'layer' | 'plant', Part[]> => {
  const stableName = (part: { name: string }) => defaultStem(part.name) ?? part.name
  return {
    layer: layers.flatMap((layer) => partsOf(layer, [layer.plants.map(stableName)])),
    plant: layers.flatMap((layer) => {
      const layerKey = defaultStem(layer.name) ? fingerprintOf(layer, []) : layer.name
      return layer.plants.flatMap((plant) => partsOf(plant, [layerKey]))
    }),
  }
})

/** Returns the layers, or the plants, whose names differ from this one only by their number: 'fern', 'fern2' and so on. */
export function namesakes(layers: readonly NamedLayer[], kind: 'layer' | 'plant', name: string): Part[] {
  return allPartsOf(layers)[kind].filter((part) => defaultStem(part.name) === defaultStem(name))
}

export const modelOf = (fingerprint: string) => fingerprint.split('/')[0]

/**
 * Counts the hashes that only one fingerprint has (`distance`) and those that both have (`shared`). Returns undefined
 * if their models differ.
 */
export function compareFingerprints(a: string, b: string): { distance: number; shared: number } | undefined {
  if (modelOf(a) && modelOf(b) && modelOf(a) !== modelOf(b)) return undefined
  const [ours, theirs] = [a, b].map((text) => new Set(text.replace('/', '').match(/.{4}/g)))
  const shared = [...ours].filter((hash) => theirs.has(hash)).length
  return { distance: ours.size + theirs.size - 2 * shared, shared }
}
