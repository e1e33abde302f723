import { isLiveValue } from '../../core/description/isLiveValue'
import { toJSON } from '../../core/description/toJSON'
import type { LandscapeDescription } from '../../core/description/types'
import { toDataUrl } from '../../core/edits/editsFile'
import { MAX_LANDSCAPE_MEBIBYTES } from '../../formats/fileContents'
import type { TerrainEngine } from '../../engine/TerrainEngine'
import { toJsx, YOURS } from './toJsx'

export interface Exported {
  text: string
  /** What the text could not hold. */
  caveat?: string
}

function replaceLive(value: unknown, onLive: (key: string) => unknown, key = ''): unknown {
  if (isLiveValue(value)) return onLive(key)
  if (Array.isArray(value)) return value.map((item) => replaceLive(item, onLive, key))
  if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, replaceLive(item, onLive, name)]))
}

function describe(engine: TerrainEngine, adapt: (description: LandscapeDescription) => LandscapeDescription) {
  const { description, files, edits, loading, world } = engine.current()
  if (!world || loading > 0) throw new Error('the terrain is still loading. Try again in a moment.')
  const json = toJSON(adapt({ ...description, edits: undefined }), files)
  return {
    json: edits.isEmpty ? json : { ...json, edits: toDataUrl(edits.save()) },
    isSurface: world.plan.ground.kind === 'surface',
    isComputed: typeof description.height === 'function',
  }
}

/** Throws, naming them, on plants and layers that hold functions or three.js objects. */
export function exportJson(engine: TerrainEngine): Exported {
  const { json, isSurface, isComputed } = describe(engine, (description) =>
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

export function exportJsx(engine: TerrainEngine): Exported {
  const yours = new Set<string>()
  const mark = (key: string) => yours.add(key) && YOURS
  const { json, isSurface } = describe(engine, (description) => replaceLive(description, mark) as LandscapeDescription)
  if (json.layers?.some(({ plants }) => plants?.some(({ kind }) => kind === 'scatter'))) mark("Scatter's child")
  const text = toJsx({ ...(isSurface && { surface: mark('surface') }), ...json }, engine.state.input.wind)
  return { text, caveat: yours.size > 0 ? `Fill in what is marked "yours": ${[...yours].join(', ')}.` : undefined }
}
