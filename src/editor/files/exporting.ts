import { isLiveValue } from '../../core/description/isLiveValue'
import { toJSON } from '../../core/description/toJSON'
import type { LandscapeDescription } from '../../core/description/types'
import { toDataUrl } from '../../core/edits/editsFile'
import { MAX_LANDSCAPE_MEBIBYTES } from '../../formats/fileContents'
import type { TerrainAccess } from '../TerrainAccess'
import { toJsx, YOURS, type SceneParts } from './toJsx'

export interface Exported {
  text: string
  /** Tells the user what the text had to leave out. */
  caveat?: string
}

function replaceLive(value: unknown, onLive: (key: string) => unknown, key = ''): unknown {
  if (isLiveValue(value)) return onLive(key)
  if (Array.isArray(value)) return value.map((item) => replaceLive(item, onLive, key))
  if (typeof value !== 'object' || value === null) return value
  // A uniform may be an instance of three's `Uniform`. Its value is reported under the uniform's own name.
  if ('value' in value) return { value: replaceLive(value.value, onLive, key) }
  if (Object.getPrototypeOf(value) !== Object.prototype) return value
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, replaceLive(item, onLive, name)]))
}

function describe(terrain: TerrainAccess, adapt: (description: LandscapeDescription) => LandscapeDescription) {
  const { description, files, edits, loading, world } = terrain.current()
  if (!world || loading > 0) throw new Error('the terrain is still loading. Try again in a moment.')
  const json = toJSON(adapt({ ...description, edits: undefined }), files)
  return {
    json: edits.isEmpty ? json : { ...json, edits: toDataUrl(terrain.handle.saveEdits()) },
    isSurface: world.plan.ground.kind === 'surface',
    isComputed: typeof description.height === 'function',
  }
}

/** Throws an error that names any prop of a plant or layer that holds a function or a three.js object. */
export function exportJson(terrain: TerrainAccess): Exported {
  const { json, isSurface, isComputed } = describe(terrain, (description) =>
    typeof description.height === 'function' ? { ...description, height: undefined } : description,
  )
  const text = `${JSON.stringify(json)}\n`
  if (text.length > MAX_LANDSCAPE_MEBIBYTES * 2 ** 20) {
    throw new Error(
      `the JSON would exceed the ${MAX_LANDSCAPE_MEBIBYTES} MiB that can be imported. Give the heightmap and masks as URLs.`,
    )
  }
  const ground = isSurface ? 'surface' : isComputed ? 'height function' : undefined
  return { text, caveat: ground && `JSON cannot hold your ${ground}, so the file has no ground.` }
}

export function exportJsx(terrain: TerrainAccess, sceneParts?: SceneParts): Exported {
  const yours = new Set<string>()
  const mark = (key: string) => yours.add(key) && YOURS
  const { json, isSurface } = describe(terrain, (description) => replaceLive(description, mark) as LandscapeDescription)
  if (json.layers?.some(({ plants }) => plants?.some(({ kind }) => kind === 'scatter'))) mark("Scatter's child")
  const text = toJsx({ ...(isSurface && { surface: mark('surface') }), ...json }, terrain.input().wind, sceneParts)
  return { text, caveat: yours.size > 0 ? `Fill in what is marked "yours": ${[...yours].join(', ')}.` : undefined }
}
