import { onTestFinished, vi } from 'vitest'
import { Editor } from '../../src/editor/state/Editor'
import { Autosave } from '../../src/editor/state/Autosave'
import { accessTerrain } from '../../src/editor/TerrainAccess'
import { TerrainEngine } from '../../src/engine/TerrainEngine'
import { catalog } from '../../src/features/catalog'

export const MEADOW = {
  seed: 3,
  height: 0,
  size: 40,
  layers: [
    {
      name: 'meadow',
      plants: [
        { kind: 'grass', name: 'grass', density: 5 },
        { name: 'fern', type: 'fern' },
      ],
    },
    { name: 'road', color: 'tan', areas: [{ center: [0, 0], radius: 2 }] },
  ],
}
export const REGION = { minX: -20, minZ: -20, maxX: 20, maxZ: 20 }
export const plant = (name) => ({ kind: 'plant', name }) as const
export const layer = (name) => ({ kind: 'layer', name }) as const

/** A terrain with an editor, as a page that has just loaded has them, with no canvas. */
export async function openEditor(description = MEADOW, key = undefined) {
  const engine = new TerrainEngine(catalog, { description: {}, options: {} })
  const editor = new Editor(accessTerrain(engine))
  const autosave = key && new Autosave(editor, key)
  async function setProps(description) {
    engine.state.setProps({ description, options: {} })
    editor.terrain.current()
    await new Promise((resolve) => setImmediate(resolve))
  }
  editor.start()
  const stop = autosave?.start()
  onTestFinished(() => stop?.())
  await setProps(description)
  const terrain = engine.handle
  const find = (name) =>
    terrain
      .toJSON()
      .layers.flatMap(({ plants }) => plants)
      .find((each) => each.name === name)
  return { editor, autosave, terrain, setProps, find, message: () => editor.state.getState().message }
}

export function fakeStorage() {
  const items = new Map()
  const storage = {
    items,
    get length() {
      return items.size
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => void items.set(key, text),
    removeItem: (key) => void items.delete(key),
  }
  vi.stubGlobal('localStorage', storage)
  return storage
}
