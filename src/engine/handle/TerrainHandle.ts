import { Matrix3 } from 'three'
import { validateRegion } from '../../core/description/validateRegion'
import type { Editing } from '../../core/edits/editTypes'
import type { Landscape } from '../../core/Landscape'
import { contains } from '../../core/region'
import { editingInWorld, type WorldColliders } from './editingInWorld'
import { Placement } from './Placement'
import { plantInWorld } from './plantInWorld'
import type { DrawStats } from '../Feature'
import type { TerrainEngine } from '../TerrainEngine'

export interface TerrainStats extends DrawStats {
  /** Tiles that are resident. */
  tiles: number
  /** Counts up with every tile that becomes drawable. */
  tilesBuilt: number
  /** Tiles and files that are wanted and not there yet. */
  pending: number
}

/** A terrain's ground and plants, in world space. */
export interface TerrainHandle extends Landscape, Editing, WorldColliders {
  /** Resolves when all that the camera now sees is drawable, models included, under any `frameloop`. */
  settled(): Promise<void>
  stats(): TerrainStats
}

export function createHandle(engine: TerrainEngine): TerrainHandle {
  const { live } = engine
  const placement = new Placement(engine.root)
  const { toWorld, point } = placement
  const normalToWorld = new Matrix3()

  function current() {
    engine.current()
    placement.update()
    return live
  }

  return {
    ...editingInWorld(live, current, placement),

    heightAt: (x, z) => (placement.drop(current().ground, x, z) ? placement.worldHeight : undefined),

    normalAt(x, z) {
      const landscape = current().ground
      const normal = placement.drop(landscape, x, z) ? landscape!.normalAt(point.x, point.z) : undefined
      return normal && !placement.isIdentity
        ? point.fromArray(normal).applyNormalMatrix(normalToWorld.getNormalMatrix(toWorld)).toArray()
        : normal
    },

    plantsIn(name, region) {
      const landscape = current().ready('plantsIn')
      if (placement.isIdentity) return landscape.plantsIn(name, region)
      validateRegion(region, 'plantsIn')
      return landscape
        .plantsIn(name, placement.groundRegion(region, live.world!.ground))
        .map((plant) => plantInWorld(plant, toWorld))
        .filter(({ position }) => contains(region, position[0], position[2]))
    },

    toJSON() {
      if (current().world?.plan.ground.kind !== 'heightfield')
        throw new Error('Sward: toJSON() cannot save surface: JSON holds no three.js objects. Use another ground.')
      return live.ready('toJSON').toJSON()
    },

    settled: () => engine.settling.wait(),

    stats() {
      engine.prepare()
      const { scenery } = engine
      const drawn = scenery?.stats() ?? { plants: 0, plantsStored: 0, triangles: 0, drawCalls: 0, bytes: 0 }
      const { residentCount = 0, tilesBuilt = 0, pending = 0 } = scenery?.streamer ?? {}
      const files = (scenery?.loading ?? 0) + live.loading + (live.elevation?.pending ?? 0)
      return { ...drawn, tiles: residentCount, tilesBuilt, pending: pending + files }
    },
  }
}
