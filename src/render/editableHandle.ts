import type { Editing } from '../core/edits/editTypes'
import { editingInWorld, type WorldColliders } from './editingInWorld'
import type { LiveLandscape } from './LiveLandscape'
import { Placement } from './Placement'
import type { TerrainEngine } from './TerrainEngine'
import { createHandle, type TerrainHandle as ReadingHandle } from './TerrainHandle'

export interface TerrainHandle extends ReadingHandle, Editing, WorldColliders {}

export function createEditableHandle(engine: TerrainEngine, live: LiveLandscape): TerrainHandle {
  const placement = new Placement(engine.root)
  function current() {
    engine.current()
    placement.update()
    return live
  }
  return {
    ...createHandle(engine),
    ...editingInWorld(live, current, placement),
    toJSON() {
      if (current().world?.plan.ground.kind !== 'heightfield')
        throw new Error('Sward: toJSON() cannot save surface: JSON holds no three.js objects. Use another ground.')
      return live.ready('toJSON').toJSON()
    },
  }
}
